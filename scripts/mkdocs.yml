# mkdocs build --strict -f scripts/mkdocs.yml
site_name: prwidgets
docs_dir: ../docs
site_dir: ../site
use_directory_urls: false
theme:
  name: mkdocs
  highlightjs: false # It would load from another host.
extra_css: [site.css]
markdown_extensions: [tables, fenced_code, md_in_html]
hooks: [site_pages.py]
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [..]
          options:
            docstring_style: numpy
            docstring_options: {warn_missing_types: false}
            filters: ["!^_"]
            merge_init_into_class: true
            show_bases: false
            show_root_heading: true
            show_source: false
validation:
  anchors: warn
  omitted_files: warn
nav:
  - Home: index.md
  - Start: [terms.md, tour.md, app.md, data.md, gallery.md, pictures.md]
  - Explore: [slices.md, rows.md, dashboards.md, own-metric.md]
  - Decide: [choosing.md, uncertainty.md, small-data.md, handing-over.md, sharing.md, figures.md]
  - Cases: [comparing.md, labels.md, classes.md, search.md, detection.md, clinical.md, credit.md, large.md]
  - Teach: [teaching.md, publishing.md]
  - Lessons: []
  - Reference: [api.md, metrics.md, methods.md, hosts.md, speed.md, CHANGELOG.md, credits.md, architecture.md, contributing.md]

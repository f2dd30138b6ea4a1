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
exclude_docs: |
  conftest.py
  __pycache__/
nav:
  - Home: index.md
  - Start: [tour.md, data.md, app.md, terms.md]
  - Tasks:
      - Understand: [slices.md, rows.md, uncertainty.md, comparing.md, small-data.md, labelling.md]
      - Choose and deploy: [choosing.md, band.md, handing-over.md, checking.md]
      - Show: [sharing.md, figures.md, dashboards.md, own-metric.md]
      - Other kinds of task: [classes.md, labels.md, search.md, detection.md, clinical.md, credit.md, large.md]
      - Teach: [teaching.md, publishing.md]
  - Lessons: []
  - Reference: [api.md, metrics.md, gallery.md, pictures.md, inputs.md, warnings.md, decision-file.md, hosts.md, speed.md, CHANGELOG.md, credits.md]
  - Methods: [methods.md, simulations.md]
  - Develop: [architecture.md, contributing.md]

# mkdocs build --strict -f scripts/mkdocs.yml
site_name: prwidgets
docs_dir: ../docs
site_dir: ../site
use_directory_urls: false
theme:
  name: mkdocs
  highlightjs: false # It would load from another host.
extra_css: [site.css]
markdown_extensions: [tables, fenced_code]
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
  - Guide:
      - tour.md
      - data.md
      - choosing.md
      - handing-over.md
      - clinical.md
      - uncertainty.md
      - comparing.md
      - labels.md
      - detection.md
      - large.md
      - sharing.md
      - teaching.md
      - hosts.md
      - speed.md
  - gallery.md
  - pictures.md
  - Lessons: []
  - Reference: [api.md, metrics.md, credits.md]
  - Develop: [architecture.md, contributing.md]

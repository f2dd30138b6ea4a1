<?xml version="1.0" encoding="UTF-8"?>
{% import 'parts.html' as parts %}
{% macro html(tag, content) %}<{{ tag }} format="html"><text>{{ content|forceescape }}</text></{{ tag }}>{% endmacro %}
{% macro box(cell) -%}
{{ '{' }}1:NUMERICAL:={{ cell.answer }}:0{% for count, hint in cell.hints.items() %}~%0%{{ count }}:0#{{ hint|as_text }}{% endfor %}~%0%*#Count these again.}
{%- endmacro %}
{% macro number(value, tolerance, hint) %}
    <answer fraction="{{ 0 if hint else 100 }}"><text>{{ value }}</text><tolerance>{{ tolerance }}</tolerance>{{ html('feedback', hint|as_text) }}</answer>
{%- endmacro %}
<quiz>
{% for group in bank.groups %}
  <question type="category">
    <category><text>$course$/top/{{ bank.name }}/{{ group.name }}</text></category>
  </question>
  {% for variant in group.variants %}
  <question type="{{ 'multichoice' if variant.choices else 'cloze' if variant.cells else 'numerical' }}">
    <name><text>{{ group.name }} {{ '%03d'|format(loop.index) }}</text></name>
    {{ html('questiontext', parts.question(variant, box)) }}
    {{ html('generalfeedback', parts.paragraph(variant.worked_solution)) }}
    <defaultgrade>{{ group.points }}</defaultgrade>
    {% if variant.choices %}
    <single>true</single>
    <shuffleanswers>false</shuffleanswers>
    <answernumbering>none</answernumbering>
    {% for choice, hint in variant.choices.items() %}
    <answer fraction="{{ 0 if hint else 100 }}" format="html"><text>{{ choice|as_text|forceescape }}</text>{{ html('feedback', hint|as_text) }}</answer>
    {% endfor %}
    {% elif variant.spans %}
    {% for span in variant.spans %}
{{ number(span.middle|in_full, (span.high - span.middle)|in_full, span.hint) }}
    {% endfor %}
{{ number('*', 0, variant.other_hint) }}
    {% endif %}
  </question>
  {% endfor %}
{% endfor %}
</quiz>

<?xml version="1.0" encoding="UTF-8"?>
{% import 'parts.html' as parts %}
{% macro html(content) %}<material><mattext texttype="text/html">{{ content|forceescape }}</mattext></material>{% endmacro %}
{% macro plain(text) %}<material><mattext texttype="text/plain">{{ text }}</mattext></material>{% endmacro %}
{% macro field(label, entry) %}<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>{% endmacro %}
{% macro feedback(name, text) %}<itemfeedback ident="{{ name }}"><flow_mat>{{ html(parts.paragraph(text)) }}</flow_mat></itemfeedback>{% endmacro %}
{% macro box(cell) %}[count_of_{{ cell.name }}]{% endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ ident }}" title="{{ bank.title }}">
<section ident="root_section">
{% for group in bank.groups %}
{% set section = '%s_%d'|format(ident, loop.index) %}
<section ident="{{ section }}" title="{{ group.name }}">
  <selection_ordering><selection>
    <selection_number>1</selection_number>
    <selection_extension><points_per_item>{{ group.points }}</points_per_item></selection_extension>
  </selection></selection_ordering>
  {% for variant in group.variants %}
  <item ident="{{ section }}_{{ loop.index }}" title="{{ group.name }}">
    <itemmetadata><qtimetadata>
      {{ field('question_type', 'multiple_choice_question' if variant.choices else 'fill_in_multiple_blanks_question' if variant.cells else 'numerical_question') }}
      {{ field('points_possible', group.points) }}
    </qtimetadata></itemmetadata>
    <presentation>
      {{ html(parts.question(variant, box)) }}
      {% if variant.choices %}
      <response_lid ident="response1" rcardinality="Single"><render_choice>
        {% for choice in variant.choices %}
        <response_label ident="{{ loop.index }}">{{ plain(choice) }}</response_label>
        {% endfor %}
      </render_choice></response_lid>
      {% elif variant.cells %}
      {% for cell in variant.cells %}
      <response_lid ident="response_count_of_{{ cell.name }}">
        {{ plain('count_of_' ~ cell.name) }}
        <render_choice><response_label ident="{{ loop.index }}">{{ plain(cell.answer) }}</response_label></render_choice>
      </response_lid>
      {% endfor %}
      {% else %}
      <response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str>
      {% endif %}
    </presentation>
    <resprocessing>
      <outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100"/></outcomes>
      <respcondition continue="Yes"><conditionvar><other/></conditionvar><displayfeedback feedbacktype="Response" linkrefid="general_fb"/></respcondition>
      {% for hint in (variant.choices or {}).values() %}
      {% set is_chosen %}<conditionvar><varequal respident="response1">{{ loop.index }}</varequal></conditionvar>{% endset %}
      {% if hint %}
      <respcondition continue="Yes">{{ is_chosen }}<displayfeedback feedbacktype="Response" linkrefid="{{ loop.index }}_fb"/></respcondition>
      {% else %}
      <respcondition continue="No">{{ is_chosen }}<setvar varname="SCORE" action="Set">100</setvar></respcondition>
      {% endif %}
      {% endfor %}
      {% for cell in variant.cells or () %}
      <respcondition><conditionvar><varequal respident="response_count_of_{{ cell.name }}">{{ loop.index }}</varequal></conditionvar><setvar varname="SCORE" action="Add">{{ '%.2f'|format(100 / loop.length) }}</setvar></respcondition>
      {% endfor %}
      {# Canvas takes every number that is listed for a right answer, so no wrong one can have a hint. #}
      {% for span in (variant.spans or ())|right_spans %}
      <respcondition continue="No"><conditionvar><vargte respident="response1">{{ span.low|in_full }}</vargte><varlte respident="response1">{{ span.high|in_full }}</varlte></conditionvar><setvar varname="SCORE" action="Set">100</setvar></respcondition>
      {% endfor %}
    </resprocessing>
    {{ feedback('general_fb', variant.worked_solution) }}
    {% for hint in (variant.choices or {}).values() %}
    {% if hint %}
    {{ feedback('%d_fb'|format(loop.index), hint) }}
    {% endif %}
    {% endfor %}
  </item>
  {% endfor %}
</section>
{% endfor %}
</section>
</assessment>
</questestinterop>

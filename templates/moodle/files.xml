{% macro attach(figures, variant) %}
  {% for figure in figures.shown_in(variant, *varargs) %}
<file name="{{ figures.file_stem(figure) }}.svg" path="/" encoding="base64">{{ figures.svg_base64(figure) }}</file>
  {% endfor %}
{% endmacro %}

<?xml version="1.0" encoding="UTF-8"?>
{% set suffix = "xmlv" ~ version.number|replace(".", "p") %}
<manifest identifier="manifest-{{ quiz.code }}" xmlns="{{ version.manifest_namespace }}">
<metadata><schema>{{ version.schema }}</schema><schemaversion>{{ version.schema_version }}</schemaversion></metadata>
<organizations/>
<resources>
<resource identifier="test-{{ quiz.code }}" type="imsqti_test_{{ suffix }}" href="test.xml">
<file href="test.xml"/>
{% for pool in pools %}
  {% for code in pool %}
<dependency identifierref="{{ code }}"/>
  {% endfor %}
{% endfor %}
</resource>
{% for pool in pools %}
  {% for code, images in pool.items() %}
<resource identifier="{{ code }}" type="imsqti_item_{{ suffix }}" href="{{ code }}.xml">
<file href="{{ code }}.xml"/>
    {% for image in images|sort %}
<file href="{{ image }}"/>
    {% endfor %}
</resource>
  {% endfor %}
{% endfor %}
</resources>
</manifest>

<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="{{ name }}_manifest" xmlns="http://www.imsglobal.org/xsd/imscp_v1p1">
  <metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata>
  <organizations/>
  <resources>
    <resource identifier="{{ name }}" type="imsqti_xmlv1p2">
      <file href="{{ name }}/{{ name }}.xml"/>
      <dependency identifierref="{{ name }}_meta"/>
    </resource>
    <resource identifier="{{ name }}_meta" type="associatedcontent/imscc_xmlv1p1/learning-application-resource" href="{{ name }}/assessment_meta.xml">
      <file href="{{ name }}/assessment_meta.xml"/>
    </resource>
    {% for image in images %}
    <resource identifier="{{ name }}_image_{{ loop.index }}" type="webcontent" href="{{ image }}">
      <file href="{{ image }}"/>
    </resource>
    {% endfor %}
  </resources>
</manifest>

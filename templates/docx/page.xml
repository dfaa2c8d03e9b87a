<?xml version="1.0" encoding="UTF-8"?>
{# Lengths are in twentieths of a point. #}
<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
<w:body><w:sectPr>
<w:footerReference w:type="default" r:id="footer"/>
{% if layout.paper == "letter" %}
<w:pgSz w:w="12240" w:h="15840"/>
{% else %}
<w:pgSz w:w="11906" w:h="16838"/>
{% endif %}
{% set side = 1300 if layout.paper == "letter" else 1133 %}
<w:pgMar w:top="907" w:right="{{ side }}" w:bottom="1134" w:left="{{ side }}" w:header="454" w:footer="567" w:gutter="0"/>
</w:sectPr></w:body>
</w:document>

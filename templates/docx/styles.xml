<?xml version="1.0" encoding="UTF-8"?>
{# Sizes are in half points, and lengths in twentieths of a point. The text is 9640 wide. #}
{% set size = 36 if layout.large_print else 19 if layout.compact else 21 %}
{% set small = size if layout.large_print else size - 3 %}
{% set indent = size * 20 %}
{% set room = 60 if layout.compact else 500 %}
{% set right_tab %}<w:tabs><w:tab w:val="right" w:pos="9640"/></w:tabs>{% endset %}
{% set faint %}<w:color w:val="{{ '000000' if layout.large_print else '4D4D4D' }}"/><w:sz w:val="{{ small }}"/>{% endset %}
{% macro rules(sides, weight, gap=0) %}
{% for side in sides %}<w:{{ side }} w:val="single" w:sz="{{ weight }}" w:space="{{ gap }}" w:color="auto"/>{% endfor %}
{% endmacro %}
{% macro paragraph(name, text="") %}
<w:style w:type="paragraph" w:styleId="{{ name | title | replace(' ', '') }}">
<w:name w:val="{{ name }}"/><w:basedOn w:val="Normal"/><w:qFormat/>
<w:pPr>{{ caller() }}</w:pPr><w:rPr>{{ text | safe }}</w:rPr>
</w:style>
{% endmacro %}
{% macro grid(name, size, padding, kept) %}
<w:style w:type="table" w:styleId="{{ name }}">
<w:name w:val="{{ name }}"/>
<w:pPr><w:keepNext w:val="{{ kept | int }}"/></w:pPr><w:rPr><w:sz w:val="{{ size }}"/></w:rPr>
<w:tblPr><w:jc w:val="center"/><w:tblBorders>{{ rules(["top", "bottom"], 6) }}{{ rules(["insideH"], 2) }}</w:tblBorders>
<w:tblCellMar>{% for side, width in [("top", padding), ("left", 80), ("bottom", padding), ("right", 80)] %}<w:{{ side }} w:w="{{ width }}" w:type="dxa"/>{% endfor %}</w:tblCellMar></w:tblPr>
<w:tblStylePr w:type="firstRow"><w:rPr><w:b/></w:rPr></w:tblStylePr>
</w:style>
{% endmacro %}
<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:docDefaults><w:rPrDefault><w:rPr>
<w:rFonts w:ascii="Cambria" w:hAnsi="Cambria"/><w:sz w:val="{{ size }}"/><w:szCs w:val="{{ size }}"/><w:lang w:val="en-US"/>
</w:rPr></w:rPrDefault></w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>
{% for name in ["Body Text", "First Paragraph", "Block Text"] %}
{% call paragraph(name) %}<w:spacing w:before="100" w:after="100"/>{% endcall %}
{% endfor %}
{% call paragraph("Compact") %}{% endcall %}
{% for scale, before in [(1.6, 60), (1.1, 300), (1, 200)] %}
{% call paragraph("heading %d" % loop.index, '<w:b/><w:sz w:val="%d"/>' % (size * scale)) %}
<w:keepNext/>{{ right_tab }}<w:spacing w:before="{{ before }}" w:after="100"/><w:outlineLvl w:val="{{ loop.index0 }}"/>
{% endcall %}
{% endfor %}
{% call paragraph("Course") %}{{ right_tab }}{% endcall %}
{% call paragraph("Details") %}<w:pBdr>{{ rules(["top", "bottom"], 6, 8) }}</w:pBdr><w:spacing w:before="120" w:after="160"/>{% endcall %}
{% call paragraph("Stem") %}<w:keepNext/><w:keepLines/><w:spacing w:before="100" w:after="100"/>{% endcall %}
{% call paragraph("Question") %}<w:keepNext/><w:keepLines/><w:spacing w:before="140"/><w:ind w:left="{{ indent }}" w:hanging="{{ indent }}"/>{% endcall %}
{% call paragraph("Instruction", faint) %}<w:keepNext/><w:ind w:left="{{ indent }}"/>{% endcall %}
{% call paragraph("Choices") %}<w:keepNext/><w:spacing w:before="60"/><w:ind w:left="{{ indent + size * 24 }}" w:hanging="{{ size * 24 }}"/>{% endcall %}
{% call paragraph("Answer Grid") %}<w:tabs><w:tab w:val="left" w:pos="{{ indent + 100 }}"/><w:tab w:val="left" w:pos="4820"/><w:tab w:val="left" w:pos="{{ indent + 4920 }}"/></w:tabs><w:spacing w:before="100"/>{% endcall %}
{% call paragraph("Room", '<w:sz w:val="2"/>') %}<w:spacing w:before="{{ room }}"/>{% endcall %}
{% call paragraph("Gap", '<w:sz w:val="2"/>') %}{% endcall %}
{% call paragraph("Answer Box") %}<w:pBdr>{{ rules(["top", "left", "bottom", "right"], 6, 6) }}</w:pBdr><w:spacing w:before="{{ room // 3 }}"/><w:ind w:left="6800" w:right="140"/>{% endcall %}
{% call paragraph("Result", "<w:b/>") %}<w:spacing w:before="40"/><w:ind w:left="{{ indent }}"/>{% endcall %}
{% call paragraph("Figure") %}<w:spacing w:before="100" w:after="100"/><w:jc w:val="center"/>{% endcall %}
{% call paragraph("footer", faint) %}{{ right_tab }}{% endcall %}
<w:style w:type="character" w:styleId="Note"><w:name w:val="Note"/><w:rPr>{{ faint }}</w:rPr></w:style>
<w:style w:type="character" w:styleId="Points"><w:name w:val="Points"/><w:rPr><w:b w:val="0"/>{{ faint }}</w:rPr></w:style>
<w:style w:type="character" w:styleId="VerbatimChar"><w:name w:val="Verbatim Char"/><w:rPr><w:rFonts w:ascii="Consolas" w:hAnsi="Consolas"/></w:rPr></w:style>
{{ grid("Table", size, 40, kept=true) }}
{{ grid("Reference", 24 if layout.large_print else 16, 0, kept=true) }}
{{ grid("Marking", 24 if layout.large_print else 16, 0, kept=false) }}
</w:styles>

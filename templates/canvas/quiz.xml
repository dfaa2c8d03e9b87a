<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ name }}" title="{{ quiz.title }}">
<qtimetadata><qtimetadatafield><fieldlabel>cc_maxattempts</fieldlabel><fieldentry>1</fieldentry></qtimetadatafield></qtimetadata>
<section ident="root_section">
{% for pool, questions in pools %}
<section ident="{{ name }}_{{ pool.label }}" title="{{ pool.name }}">
<selection_ordering><selection>
<selection_number>1</selection_number>
<selection_extension><points_per_item>{{ digits(pool.points) }}</points_per_item></selection_extension>
</selection></selection_ordering>
  {% for question in questions %}{{ question|safe }}{% endfor %}
</section>
{% endfor %}
</section>
</assessment>
</questestinterop>

<?xml version="1.0" encoding="UTF-8"?>
{% import "blackboard/elements.xml" as bb %}
<questestinterop><assessment title="{{ quiz.title }}">
{{ bb.metadata("assessment", next_id(), "Test", digits(quiz.points)) }}
{{ bb.introduction(instructions) }}
<section>
{{ bb.metadata("section", next_id(), "Test", digits(quiz.points)) }}
{% for pool in quiz.pools %}
<section>
{{ bb.metadata("section", next_id(), "Test", digits(pool.points), section="Random Block") }}
<selection_ordering><selection seltype="All">
<selection_number>1</selection_number>
<or_selection><selection_metadata mdoperator="EQ" mdname="bbmd_questiontype">{{ type_of(pool.example) }}</selection_metadata></or_selection>
<sourcebank_ref>{{ names[loop.index0] }}</sourcebank_ref>
</selection></selection_ordering>
</section>
{% endfor %}
</section>
</assessment></questestinterop>

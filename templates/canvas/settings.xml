<?xml version="1.0" encoding="UTF-8"?>
<quiz identifier="{{ name }}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">
  <title>{{ quiz.title }}</title>
  <description>{{ instructions }}</description>
  <quiz_type>assignment</quiz_type>
  <points_possible>{{ digits(quiz.points) }}</points_possible>
  <allowed_attempts>1</allowed_attempts>
  <scoring_policy>keep_highest</scoring_policy>
  <shuffle_answers>false</shuffle_answers>
  {# A question's general comments, which hold its solution, show unless all results are hidden. #}
  <hide_results>always</hide_results>
  <show_correct_answers>false</show_correct_answers>
  <available>false</available>
</quiz>

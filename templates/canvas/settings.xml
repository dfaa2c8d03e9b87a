<?xml version="1.0" encoding="UTF-8"?>
<quiz identifier="{{ name }}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">
  <title>{{ quiz.title }}</title>
  <description>{{ instructions }}</description>
  <quiz_type>assignment</quiz_type>
  <points_possible>{{ digits(quiz.points) }}</points_possible>
  <allowed_attempts>1</allowed_attempts>
  <scoring_policy>keep_highest</scoring_policy>
  <shuffle_answers>false</shuffle_answers>
  <show_correct_answers>true</show_correct_answers>
  <available>false</available>
</quiz>

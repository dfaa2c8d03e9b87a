<?xml version="1.0" encoding="UTF-8"?>
{# The version is Moodle 4.1's. The quiz's context has the id 1, and its course's 2. #}
{% set settings = {
  "users": 0, "anonymize": 0, "role_assignments": 0, "activities": 1, "blocks": 0, "files": 1,
  "filters": 0, "comments": 0, "badges": 0, "calendarevents": 0, "userscompletion": 0, "logs": 0,
  "grade_histories": 0, "questionbank": 1, "groups": 0, "competencies": 0, "customfield": 0,
  "contentbankcontent": 0, "legacyfiles": 0,
} %}
<moodle_backup><information>
<name>moodle.mbz</name>
<moodle_version>2022112800</moodle_version><moodle_release>4.1</moodle_release>
<backup_version>2022112800</backup_version><backup_release>4.1</backup_release>
<backup_date>0</backup_date>
<mnet_remoteusers>0</mnet_remoteusers>
<include_files>1</include_files>
<include_file_references_to_external_content>0</include_file_references_to_external_content>
<original_wwwroot>https://riskdrill.invalid</original_wwwroot>
<original_site_identifier_hash>riskdrill</original_site_identifier_hash>
<original_course_id>1</original_course_id>
<original_course_format>topics</original_course_format>
<original_course_fullname>{{ name }}</original_course_fullname>
<original_course_shortname>riskdrill</original_course_shortname>
<original_course_startdate>0</original_course_startdate>
<original_course_enddate>0</original_course_enddate>
<original_course_contextid>2</original_course_contextid>
<original_system_contextid>3</original_system_contextid>
<details><detail backup_id="riskdrill-{{ quiz.code }}">
<type>activity</type><format>moodle2</format><interactive>1</interactive><mode>10</mode><execution>1</execution><executiontime>0</executiontime>
</detail></details>
<contents><activities><activity>
<moduleid>1</moduleid><sectionid>1</sectionid><modulename>quiz</modulename><title>{{ name }}</title><directory>activities/quiz_1</directory>
</activity></activities></contents>
<settings>
<setting><level>root</level><name>filename</name><value>moodle.mbz</value></setting>
{% for setting, value in settings.items() %}
<setting><level>root</level><name>{{ setting }}</name><value>{{ value }}</value></setting>
{% endfor %}
<setting><level>activity</level><activity>quiz_1</activity><name>quiz_1_included</name><value>1</value></setting>
<setting><level>activity</level><activity>quiz_1</activity><name>quiz_1_userinfo</name><value>0</value></setting>
</settings>
</information></moodle_backup>

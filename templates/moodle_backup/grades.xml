<?xml version="1.0" encoding="UTF-8"?>
<activity_gradebook><grade_items><grade_item id="1">
<categoryid>$@NULL@$</categoryid>
<itemname>{{ name }}</itemname><itemtype>mod</itemtype><itemmodule>quiz</itemmodule>
<iteminstance>1</iteminstance><itemnumber>0</itemnumber><iteminfo>$@NULL@$</iteminfo><idnumber></idnumber>
<calculation>$@NULL@$</calculation>
<gradetype>1</gradetype><grademax>{{ digits(quiz.points) }}</grademax><grademin>0</grademin>
<scaleid>$@NULL@$</scaleid><outcomeid>$@NULL@$</outcomeid>
<gradepass>0</gradepass><multfactor>1</multfactor><plusfactor>0</plusfactor>
<aggregationcoef>0</aggregationcoef><aggregationcoef2>0</aggregationcoef2><weightoverride>0</weightoverride>
<sortorder>1</sortorder><display>0</display><decimals>$@NULL@$</decimals>
<hidden>1</hidden><locked>0</locked><locktime>0</locktime><needsupdate>0</needsupdate>
<timecreated>0</timecreated><timemodified>0</timemodified>
<grade_grades></grade_grades>
</grade_item></grade_items><grade_letters></grade_letters></activity_gradebook>

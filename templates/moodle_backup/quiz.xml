<?xml version="1.0" encoding="UTF-8"?>
{# A review option is a sum of the times at which it shows. #}
{% set during, just_after, while_open, closed = 0x10000, 0x1000, 0x100, 0x10 %}
<activity id="1" moduleid="1" modulename="quiz" contextid="1"><quiz id="1">
<name>{{ name }}</name>
<intro>{{ instructions }}</intro><introformat>1</introformat>
<timeopen>0</timeopen><timeclose>0</timeclose><timelimit>0</timelimit>
<overduehandling>autosubmit</overduehandling><graceperiod>0</graceperiod>
<preferredbehaviour>deferredfeedback</preferredbehaviour><canredoquestions>0</canredoquestions>
<attempts_number>1</attempts_number><attemptonlast>0</attemptonlast><grademethod>1</grademethod>
<decimalpoints>2</decimalpoints><questiondecimalpoints>-1</questiondecimalpoints>
<reviewattempt>{{ during + closed }}</reviewattempt>
<reviewcorrectness>{{ closed }}</reviewcorrectness>
<reviewmaxmarks>{{ during + just_after + while_open + closed }}</reviewmaxmarks>
<reviewmarks>{{ just_after + while_open + closed }}</reviewmarks>
<reviewspecificfeedback>{{ closed }}</reviewspecificfeedback>
<reviewgeneralfeedback>{{ closed }}</reviewgeneralfeedback>
<reviewrightanswer>{{ closed }}</reviewrightanswer>
<reviewoverallfeedback>{{ closed }}</reviewoverallfeedback>
<questionsperpage>1</questionsperpage><navmethod>free</navmethod><shuffleanswers>0</shuffleanswers>
<sumgrades>{{ digits(quiz.points) }}</sumgrades><grade>{{ digits(quiz.points) }}</grade>
<timecreated>0</timecreated><timemodified>0</timemodified>
<password></password><subnet></subnet><browsersecurity>-</browsersecurity>
<delay1>0</delay1><delay2>0</delay2><showuserpicture>0</showuserpicture><showblocks>0</showblocks>
<completionattemptsexhausted>0</completionattemptsexhausted><completionminattempts>0</completionminattempts>
<allowofflineattempts>0</allowofflineattempts>
<question_instances>
{% for pool in quiz.pools %}
<question_instance id="{{ loop.index }}">
<quizid>1</quizid><slot>{{ loop.index }}</slot><page>{{ loop.index }}</page><requireprevious>0</requireprevious>
<maxmark>{{ digits(pool.points) }}</maxmark>
<question_set_reference id="{{ loop.index }}">
<usingcontextid>1</usingcontextid><component>mod_quiz</component><questionarea>slot</questionarea>
<questionscontextid>1</questionscontextid>
<filtercondition>{{ random_filter(loop.index + 1) }}</filtercondition>
</question_set_reference>
</question_instance>
{% endfor %}
</question_instances>
<sections><section id="1">
<firstslot>1</firstslot><heading></heading><shufflequestions>{{ quiz.job.key.exam.shuffle|int }}</shufflequestions>
</section></sections>
<feedbacks></feedbacks><overrides></overrides><grades></grades><attempts></attempts>
</quiz></activity>

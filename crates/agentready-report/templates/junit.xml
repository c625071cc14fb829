<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="agentready" tests="{{ cases.len() }}" failures="{{ failures }}" errors="0">
  <testsuite name="{{ name }}" tests="{{ cases.len() }}" failures="{{ failures }}" errors="0" skipped="{{ skipped }}">
    <properties>
      <property name="result" value="{{ headline }}"/>
    </properties>
{%- for case in cases %}
    <testcase classname="{{ case.class }}" name="{{ case.name }}">
    {%- match case.status %}
      {%- when Status::Failed %}
      <failure message="{{ case.message }}">{{ case.detail }}</failure>
      {%- when Status::Passed | Status::PartlyPassed %}
      <system-out>{{ case.detail }}</system-out>
      {%- else %}
      <skipped message="{{ case.message }}"/>
    {%- endmatch %}
    </testcase>
{%- endfor %}
  </testsuite>
</testsuites>


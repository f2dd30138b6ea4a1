<?xml version="1.0" encoding="UTF-8"?>
<quiz xmlns="http://canvas.instructure.com/xsd/cccv1p0" identifier="{{ ident }}">
  <title>{{ bank.title }}</title>
  <description>{{ bank.introduction|as_text|forceescape }}</description>
  <quiz_type>assignment</quiz_type>
  <points_possible>{{ bank.groups|sum(attribute='points') }}</points_possible>
  <allowed_attempts>1</allowed_attempts>
  <shuffle_answers>false</shuffle_answers>
  <available>false</available>
</quiz>

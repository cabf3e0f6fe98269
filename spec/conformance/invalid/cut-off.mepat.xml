<?xml version='1.0' encoding='UTF-8'?>
<mepat format="1.0" test="meal" method="default" uid="6a34d414-57fd-51c4-a532-bcadadea82e2" created="2027-01-04">
  <about generated="true" personal="false" unproven="false">
    <title>Conformance: meal-default</title>
    <intendedUse>not stated</intendedUse>
    <licence>not stated</licence>
    <citation>not stated</citation>
  </about>
  <foodOrSensor>
    <fact name="foods">not stated</fact>
    <fact name="sensor">not stated</fact>
    <fact name="placement">not stated</fact>
  </foodOrSensor>
  <settings>
    <procedure>
      <item>not stated</item>
    </procedure>
    <acquisition>
      <fact name="device">not stated</fact>
    </acquisition>
    <population>
      <fact name="reference">not stated</fact>
      <fact name="eligibility">not stated</fact>
    </population>
  </settings>
  <characterization>
    <step name="meal.events" ver
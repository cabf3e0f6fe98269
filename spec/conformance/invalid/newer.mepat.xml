<?xml version='1.0' encoding='UTF-8'?>
<mepat format="1.1" test="meal" method="default" uid="6a34d414-57fd-51c4-a532-bcadadea82e2" created="2027-01-04">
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
    <step name="meal.events" version="1">
      <texts name="bites">
        <item>spans</item>
      </texts>
      <texts name="bouts">
        <item>spans</item>
      </texts>
      <texts name="swallows">
        <item>spans</item>
      </texts>
    </step>
    <features>total_bite chews_seq total_chews total_chews_du total_swallow total_pause_du</features>
  </characterization>
  <classifier>
    <stage name="mass" sha256="d33c2e2306a8596729e30455d6b125f3b7bea858b16bb55501c7b4781bad1b18">
      <inputs>total_bite total_swallow chews_seq total_chews_du total_pause_du total_chews</inputs>
      <outputs>mass mass_low mass_high mass_for_sums</outputs>
      <onnx>
CAg6wAcKFwoIZmVhdHVyZXMKAmMwEgJ0MCIDTWF4ChEKAnQwCgJjMRICdDEiA01pbgoUCgJ0MQoC
YzISAnQyIgZNYXRNdWwKEQoCdDIKAmMzEgJ0MyIDQWRkChEKAnQzCgJjNBICdDQiA01heAoRCgJ0
NAoCYzUSAnQ1IgNEaXYKDQoCdDUSAnQ2IgNMb2cKEQoCdDYKAmM2EgJ0NyIDTXVsCg0KAnQ3EgJ0
OCIDRXhwChEKAnQ4CgJjNxICdDkiA01pbgoSCgJ0OQoCdDkSA3QxMCIDTXVsChMKA3QxMAoCYzgS
A3QxMSIDTXVsChMKA3QxMQoCYzkSA3QxMiIDQWRkChMKAnQ5CgNjMTASA3QxMyIDTXVsChQKA3Qx
MwoDdDEyEgN0MTQiA01pbgoTCgJ0OQoDYzExEgN0MTUiA011bAoUCgN0MTUKA3QxMhIDdDE2IgNN
YXgKEwoCdDQKA2MxMhIDdDE3IgNNdWwKKQoDdDEyCgN0MTQKA3QxNhIDdDE4IgZDb25jYXQqCwoE
YXhpcxgBoAECCg8KA3QxOBIDdDE5IgNFeHAKEwoDdDE5CgJ0NBIDdDIwIgNNdWwKJwoDdDIwCgN0
MTcSBnNjb3JlcyIGQ29uY2F0KgsKBGF4aXMYAaABAhIFc3RhZ2UqPAgBCAYQC0ICYzBKMAAAAAAA
AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAACo8CAEIBhALQgJjMUow
AAAAopQabUIAAACilBptQgAAAKKUGm1CAAAAopQabUIAAACilBptQgAAAKKUGm1CKjwIBggBEAtC
AmMySjAKBRaAOj0mQPf6NQOJ6/A/aoiUcMBM+T8XyF38QciVPzvsgc0tGM0/0t8WBzeNbz8qFAgB
CAEQC0ICYzNKCJmLSnQTEjbAKhQIAQgBEAtCAmM0SggAAAAAAAA5QCoUCAEIARALQgJjNUoIvwfg
dlqjb0AqFAgBCAEQC0ICYzZKCAg0lExyXra/KhQIAQgBEAtCAmM3SggAAAAAAAAEQCoUCAEIARAL
QgJjOEoIrx01Lr6asL8qFAgBCAEQC0ICYzlKCJNx1CCj25s/KhUIAQgBEAtCA2MxMEoIME+SMB/T
3b8qFQgBCAEQC0IDYzExSgikzg5TSYbgPyoVCAEIARALQgNjMTJKCJi98nhICfI/Wh4KCGZlYXR1
cmVzEhIKEAgLEgwKBhIEcm93cwoCCAZiHAoGc2NvcmVzEhIKEAgLEgwKBhIEcm93cwoCCARCBAoA
EBE=
</onnx>
    </stage>
    <stage name="energy" sha256="afd8481411082bb7bba3444bfd1dbbb9c0cf9ebd5883229a17e70b54b8c2ac08">
      <inputs>total_chews total_chews_du chews_seq total_bite total_swallow</inputs>
      <outputs>energy energy_low energy_high energy_for_sums</outputs>
      <onnx>
CAg6qAcKFwoIZmVhdHVyZXMKAmMwEgJ0MCIDTWF4ChEKAnQwCgJjMRICdDEiA01pbgoUCgJ0MQoC
YzISAnQyIgZNYXRNdWwKEQoCdDIKAmMzEgJ0MyIDQWRkChEKAnQzCgJjNBICdDQiA01heAoRCgJ0
NAoCYzUSAnQ1IgNEaXYKDQoCdDUSAnQ2IgNMb2cKEQoCdDYKAmM2EgJ0NyIDTXVsCg0KAnQ3EgJ0
OCIDRXhwChEKAnQ4CgJjNxICdDkiA01pbgoSCgJ0OQoCdDkSA3QxMCIDTXVsChMKA3QxMAoCYzgS
A3QxMSIDTXVsChMKA3QxMQoCYzkSA3QxMiIDQWRkChMKAnQ5CgNjMTASA3QxMyIDTXVsChQKA3Qx
MwoDdDEyEgN0MTQiA01pbgoTCgJ0OQoDYzExEgN0MTUiA011bAoUCgN0MTUKA3QxMhIDdDE2IgNN
YXgKEwoCdDQKA2MxMhIDdDE3IgNNdWwKKQoDdDEyCgN0MTQKA3QxNhIDdDE4IgZDb25jYXQqCwoE
YXhpcxgBoAECCg8KA3QxOBIDdDE5IgNFeHAKEwoDdDE5CgJ0NBIDdDIwIgNNdWwKJwoDdDIwCgN0
MTcSBnNjb3JlcyIGQ29uY2F0KgsKBGF4aXMYAaABAhIFc3RhZ2UqNAgBCAUQC0ICYzBKKAAAAAAA
AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAqNAgBCAUQC0ICYzFKKAAAAKKUGm1C
AAAAopQabUIAAACilBptQgAAAKKUGm1CAAAAopQabUIqNAgFCAEQC0ICYzJKKK0+twLY/9M/sYND
TLH93T/npUHLoK0VQHkfS49dnwZAoxE4o+Tl9z8qFAgBCAEQC0ICYzNKCNfcZ2aGi0LAKhQIAQgB
EAtCAmM0SgjNzMzMzIwvQCoUCAEIARALQgJjNUoIYQGCLZrhc0AqFAgBCAEQC0ICYzZKCKhXOvc3
UbC/KhQIAQgBEAtCAmM3SggAAAAAAAAEQCoUCAEIARALQgJjOEoImdBOglleyb8qFAgBCAEQC0IC
YzlKCNpTfAq/SKw/KhUIAQgBEAtCA2MxMEoIk9sshT1F678qFQgBCAEQC0IDYzExSgjNDnQrzivr
PyoVCAEIARALQgNjMTJKCCbjXWep0vI/Wh4KCGZlYXR1cmVzEhIKEAgLEgwKBhIEcm93cwoCCAVi
HAoGc2NvcmVzEhIKEAgLEgwKBhIEcm93cwoCCARCBAoAEBE=
</onnx>
    </stage>
    <decision name="meal.amounts" version="1">
      <texts name="targets">
        <item>mass</item>
        <item>energy</item>
      </texts>
    </decision>
    <domain name="meal.range" version="1">
      <texts name="features">
        <item>total_bite</item>
        <item>chews_seq</item>
        <item>total_chews</item>
        <item>total_chews_du</item>
        <item>total_swallow</item>
        <item>total_pause_du</item>
      </texts>
      <numbers name="low">2.2 2 19 12 3 0</numbers>
      <numbers name="high">120 110 1800 1200 160 650</numbers>
    </domain>
  </classifier>
  <operator>
    <fact name="name">not stated</fact>
    <fact name="institution">not stated</fact>
    <fact name="software">Python 3.11.7, mepat 0.1.0, numpy 2.4.6, scipy 1.17.1, scikit-learn 1.9.1, opencv-python-headless 5.1.0.95, onnxruntime 1.32.0</fact>
  </operator>
  <performance>
    <scheme>One person left out, with features, coefficients and intervals chosen inside each fold. Errors are shares of the actual amount; bias and limits of agreement are in g and kcal, estimate minus actual. The proof is the weakest of those against the three constant baselines.</scheme>
    <count name="people" value="12"/>
    <count name="meals" value="24"/>
    <count name="meals_left_out" value="0"/>
    <count name="candidate_features" value="34"/>
    <figure name="mass_mape" value="0.192062" low="0.134683" high="0.247433"/>
    <figure name="mass_bias" value="-39.225" low="-90.8324" high="2.44681"/>
    <figure name="mass_coverage" value="1" low="1" high="1"/>
    <figure name="mass_sum_bias" value="0.00427929" low="-0.111336" high="0.189845"/>
    <figure name="mass_lower_limit" value="-246.063" low="-366.425" high="-182.646"/>
    <figure name="mass_upper_limit" value="167.613" low="104.196" high="287.975"/>
    <figure name="energy_mape" value="0.318796" low="0.223622" high="0.408884"/>
    <figure name="energy_bias" value="-92.8861" low="-193.367" high="-30.7752"/>
    <figure name="energy_coverage" value="0.958333" low="0.875" high="1"/>
    <figure name="energy_sum_bias" value="-0.00367167" low="-0.175866" high="0.214079"/>
    <figure name="energy_lower_limit" value="-549.242" low="-796.424" high="-427.063"/>
    <figure name="energy_upper_limit" value="363.47" low="241.291" high="610.651"/>
    <figure name="answered" value="1" low="0.857526" high="1"/>
    <baseline name="constant">
      <figure name="mass_mape" value="0.430921" low="0.324526" high="0.537066"/>
      <figure name="mass_bias" value="-137.221" low="-243.675" high="-42.0836"/>
      <figure name="energy_mape" value="0.550026" low="0.42913" high="0.672486"/>
      <figure name="energy_bias" value="-212.021" low="-369.868" high="-95.0523"/>
    </baseline>
    <baseline name="smooth_constant">
      <figure name="mass_mape" value="0.440188" low="0.33617" high="0.54072"/>
      <figure name="mass_bias" value="-125.237" low="-231.135" high="-29.6497"/>
      <figure name="energy_mape" value="0.565383" low="0.451286" high="0.700113"/>
      <figure name="energy_bias" value="-208.986" low="-367.443" high="-91.948"/>
    </baseline>
    <baseline name="mean_meal">
      <figure name="mass_mape" value="0.741296" low="0.481493" high="1.0199"/>
      <figure name="mass_bias" value="0" low="-112.286" high="100.665"/>
      <figure name="energy_mape" value="1.06086" low="0.605701" high="1.48557"/>
      <figure name="energy_bias" value="0" low="-173.327" high="124.742"/>
    </baseline>
    <baseline name="bite_count">
      <figure name="mass_mape" value="0.328482" low="0.224859" high="0.450187"/>
      <figure name="mass_bias" value="24.0168" low="-19.1418" high="56.3145"/>
      <figure name="energy_mape" value="0.683709" low="0.47585" high="0.906142"/>
      <figure name="energy_bias" value="47.298" low="-50.4231" high="111.464"/>
    </baseline>
    <baseline name="paper">
      <figure name="mass_mape" value="0.205834" low="0.154182" high="0.26024"/>
      <figure name="mass_bias" value="1.66361" low="-26.3955" high="25.2482"/>
      <figure name="energy_mape" value="0.484461" low="0.348476" high="0.624524"/>
      <figure name="energy_bias" value="-43.4984" low="-125.859" high="25.0647"/>
    </baseline>
    <proof p="0.009766">Mass: It beats the best constant answer (sign-flip test on 12 people, one-sided p = 0.00049). Energy: It beats the best constant answer (sign-flip test on 12 people, one-sided p = 0.0098).</proof>
  </performance>
  <selfTest>
    <array name="bites" type="float64" shape="11 2">
pHA9CtcjKkDhehSuR2ErQArXo3A9SjdA7FG4HoWrOED2KFyPwpVBQMP1KFyPAkJAw/UoXI9CSUDs
UbgehctJQPYoXI/CZVBAuB6F61GYUEDNzMzMzMxSQPYoXI/C9VJAZmZmZmY2V0CPwvUoXG9XQD0K
16NwzVhAMzMzMzMTWUDD9Shcj2JbQK5H4XoUnltAhetRuB7VX0AfhetRuBZgQOxRuB6FU2FAFK5H
4Xp0YUA=
</array>
    <array name="bouts" type="float64" shape="10 2">
4XoUrkdhK0AAAAAAAAA1QOxRuB6FqzhAFK5H4XqUP0DD9ShcjwJCQK5H4XoUjkVA7FG4HoXLSUC4
HoXrUdhOQLgehetRmFBAcT0K16NAUkD2KFyPwvVSQI/C9Shcn1VAMzMzMzMTWUD2KFyPwsVaQK5H
4XoUnltAw/UoXI9CXkAfhetRuBZgQNejcD0K72BAFK5H4Xp0YUDsUbgehXNiQA==
</array>
    <array name="chews" type="float64" shape="10">
AAAAAAAAJkAAAAAAAAAkQAAAAAAAACZAAAAAAAAAMUAAAAAAAAAkQAAAAAAAADBAAAAAAAAAJEAA
AAAAAAAxQAAAAAAAACJAAAAAAAAAJEA=
</array>
    <array name="swallows" type="float64" shape="14 2">
zczMzMxMNUAAAAAAAAA2QIXrUbgeBUBAH4XrUbheQEAAAAAAAMBFQJqZmZmZGUZAmpmZmZkZT0Az
MzMzM3NPQHE9CtejYFJAPQrXo3CNUkBcj8L1KKxVQClcj8L12FVAFK5H4XqUV0DhehSuR8FXQEjh
ehSu11dAFK5H4XoEWEA9CtejcN1aQArXo3A9CltAFK5H4XpkXkDhehSuR5FeQNejcD0Kt15ApHA9
CtfjXkApXI/C9QhfQPYoXI/CNV9AKVyPwvUAYUCPwvUoXBdhQArXo3A9gmJAcT0K16OYYkA=
</array>
    <expectedFeatures relative="0.001" absolute="1e-07">
      <expected name="total_bite">[11.0]</expected>
      <expected name="chews_seq">[10.0]</expected>
      <expected name="total_chews">[121.0]</expected>
      <expected name="total_chews_du">[80.78]</expected>
      <expected name="total_swallow">[14.0]</expected>
      <expected name="total_pause_du">[34.45]</expected>
    </expectedFeatures>
    <expectedScores relative="0.001" absolute="0.01">
      <expected name="mass">[134.72542]</expected>
      <expected name="mass_low">[86.2627551]</expected>
      <expected name="mass_high">[242.598182]</expected>
      <expected name="mass_for_sums">[158.806068]</expected>
      <expected name="energy">[122.903856]</expected>
      <expected name="energy_low">[59.0995215]</expected>
      <expected name="energy_high">[353.559605]</expected>
      <expected name="energy_for_sums">[170.33296]</expected>
    </expectedScores>
    <expectedResults relative="0.001" absolute="0.05">
      <expected name="status">["ok"]</expected>
      <expected name="mass">[134.73]</expected>
      <expected name="mass_low">[86.26]</expected>
      <expected name="mass_high">[242.6]</expected>
      <expected name="mass_for_sums">[158.81]</expected>
      <expected name="energy">[122.9]</expected>
      <expected name="energy_low">[59.1]</expected>
      <expected name="energy_high">[353.56]</expected>
      <expected name="energy_for_sums">[170.33]</expected>
      <expected name="unknown_labels">[[]]</expected>
    </expectedResults>
  </selfTest>
</mepat>

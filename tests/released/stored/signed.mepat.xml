<?xml version='1.0' encoding='UTF-8'?>
<mepat format="1.0" test="meal" method="default" uid="cf732740-e8dd-5b08-aa97-882268f0c9ea" created="2027-01-04">
  <about generated="true" personal="false" unproven="false">
    <title>Demonstration of the meal test</title>
    <intendedUse>Trying out mepat. Not for use on people.</intendedUse>
    <licence>CC0-1.0</licence>
    <citation>mepat demo meal --seed 0</citation>
  </about>
  <foodOrSensor>
    <fact name="foods">generated</fact>
    <fact name="sensor">generated</fact>
    <fact name="placement">generated</fact>
  </foodOrSensor>
  <settings>
    <procedure>
      <item>Serve a meal like those of the calibration, and film the face and throat.</item>
      <item>If the bundle uses the jaw sensor, attach it below the ear and start it with the video.</item>
      <item>Let the person eat as usual, until they have finished.</item>
      <item>Code every bite, every chewing bout with its number of chews, and every swallow.</item>
      <item>Save the annotations of each meal in a file of its own.</item>
    </procedure>
    <acquisition>
      <fact name="device">mepat's generator</fact>
    </acquisition>
    <population>
      <fact name="reference">nobody: the data are generated</fact>
      <fact name="eligibility">nobody: the data are generated</fact>
    </population>
  </settings>
  <characterization>
    <step name="meal.events" version="1">
      <texts name="bites">
        <item>points</item>
      </texts>
      <texts name="bouts">
        <item>spans</item>
      </texts>
      <texts name="swallows">
        <item>points</item>
      </texts>
    </step>
    <features>total_bite chews_seq total_chews total_chews_du total_swallow</features>
  </characterization>
  <classifier>
    <stage name="mass" sha256="85b8f6ef49a62f315fa17b13e77852c3a3599479b038dd3abd35eb6ac51e1b87">
      <inputs>total_bite total_swallow chews_seq total_chews total_chews_du</inputs>
      <outputs>mass mass_low mass_high mass_for_sums</outputs>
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
AAAAopQabUIAAACilBptQgAAAKKUGm1CAAAAopQabUIqNAgFCAEQC0ICYzJKKErTXSm13TBAzGf/
7EoxAUDFN6AE3NQbwJHNRNFoOYE/iC2GnUw5hD8qFAgBCAEQC0ICYzNKCADnh5HNPOg/KhQIAQgB
EAtCAmM0SgjNzMzMzAxBQCoUCAEIARALQgJjNUoIiZ5ZQCZEgUAqFAgBCAEQC0ICYzZKCGAbGkcG
j5K/KhQIAQgBEAtCAmM3SggAAAAAAAAEQCoUCAEIARALQgJjOEoIOnoKkya0ub8qFAgBCAEQC0IC
YzlKCJB79GA6r24/KhUIAQgBEAtCA2MxMEoI+8plnqLw4b8qFQgBCAEQC0IDYzExSgi+w4+I1Rrf
PyoVCAEIARALQgNjMTJKCPeZ4T6aH+8/Wh4KCGZlYXR1cmVzEhIKEAgLEgwKBhIEcm93cwoCCAVi
HAoGc2NvcmVzEhIKEAgLEgwKBhIEcm93cwoCCARCBAoAEBE=
</onnx>
    </stage>
    <stage name="energy" sha256="0d83140ac6e1caf75065f4dbfef9676e1df25cf2b0c5a374755d5022ca4fc997">
      <inputs>total_chews total_bite chews_seq total_swallow total_chews_du</inputs>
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
AAAAopQabUIAAACilBptQgAAAKKUGm1CAAAAopQabUIqNAgFCAEQC0ICYzJKKKSqMvHKM98/rgco
gz5LF0Bqfzpx5Lj/P+6EoYsd0NE/qfSMwjLFuD8qFAgBCAEQC0ICYzNKCIcFz7dCtPk/KhQIAQgB
EAtCAmM0SggAAAAAAKBBQCoUCAEIARALQgJjNUoIS312Lw29g0AqFAgBCAEQC0ICYzZKCAAXLenn
uYq/KhQIAQgBEAtCAmM3SggAAAAAAAAEQCoUCAEIARALQgJjOEoI4Sosuogywr8qFAgBCAEQC0IC
YzlKCEDJXia79kA/KhUIAQgBEAtCA2MxMEoImoD7P05e5r8qFQgBCAEQC0IDYzExSgikPdP5eG7i
PyoVCAEIARALQgNjMTJKCBhfcurZQe8/Wh4KCGZlYXR1cmVzEhIKEAgLEgwKBhIEcm93cwoCCAVi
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
      </texts>
      <numbers name="low">3 2 21 19 4</numbers>
      <numbers name="high">320 320 6000 4400 760</numbers>
    </domain>
  </classifier>
  <operator>
    <fact name="name">mepat demo</fact>
    <fact name="institution">none</fact>
    <fact name="software">Python 3.11.7, mepat 0.1.0, numpy 2.4.6, scipy 1.17.1, scikit-learn 1.9.1, opencv-python-headless 5.1.0.95, onnxruntime 1.32.0</fact>
  </operator>
  <performance>
    <scheme>One person left out, with features, coefficients and intervals chosen inside each fold. Errors are shares of the actual amount; bias and limits of agreement are in g and kcal, estimate minus actual. The proof is the weakest of those against the three constant baselines.</scheme>
    <count name="people" value="28"/>
    <count name="meals" value="112"/>
    <count name="meals_left_out" value="0"/>
    <count name="candidate_features" value="57"/>
    <figure name="mass_mape" value="0.24226" low="0.190131" high="0.316753"/>
    <figure name="mass_bias" value="-36.1653" low="-106.847" high="34.5522"/>
    <figure name="mass_coverage" value="0.901786" low="0.821429" high="0.973214"/>
    <figure name="mass_sum_bias" value="0.00307093" low="-0.102309" high="0.127054"/>
    <figure name="mass_lower_limit" value="-531.928" low="-671.972" high="-433.718"/>
    <figure name="mass_upper_limit" value="459.597" low="361.388" high="599.642"/>
    <figure name="energy_mape" value="0.289618" low="0.213744" high="0.391447"/>
    <figure name="energy_bias" value="-71.3014" low="-159.785" high="12.1423"/>
    <figure name="energy_coverage" value="0.910714" low="0.821429" high="0.973214"/>
    <figure name="energy_sum_bias" value="0.0111659" low="-0.0988334" high="0.147173"/>
    <figure name="energy_lower_limit" value="-740.1" low="-918.583" high="-613.895"/>
    <figure name="energy_upper_limit" value="597.497" low="471.292" high="775.98"/>
    <figure name="answered" value="1" low="0.9676" high="1"/>
    <baseline name="constant">
      <figure name="mass_mape" value="0.456762" low="0.398412" high="0.528932"/>
      <figure name="mass_bias" value="-239.902" low="-337.614" high="-144.344"/>
      <figure name="energy_mape" value="0.479617" low="0.395849" high="0.575185"/>
      <figure name="energy_bias" value="-304.1" low="-454.052" high="-178.63"/>
    </baseline>
    <baseline name="smooth_constant">
      <figure name="mass_mape" value="0.457153" low="0.392749" high="0.53342"/>
      <figure name="mass_bias" value="-225.467" low="-325.179" high="-129.002"/>
      <figure name="energy_mape" value="0.467631" low="0.387684" high="0.555315"/>
      <figure name="energy_bias" value="-312.1" low="-463.034" high="-188.838"/>
    </baseline>
    <baseline name="mean_meal">
      <figure name="mass_mape" value="0.594042" low="0.428614" high="0.776047"/>
      <figure name="mass_bias" value="0" low="-101.632" high="96.0057"/>
      <figure name="energy_mape" value="0.706244" low="0.500305" high="0.966186"/>
      <figure name="energy_bias" value="0" low="-155.861" high="124.621"/>
    </baseline>
    <baseline name="bite_count">
      <figure name="mass_mape" value="0.233579" low="0.187632" high="0.282576"/>
      <figure name="mass_bias" value="-11.722" low="-48.9138" high="31.9436"/>
      <figure name="energy_mape" value="0.342715" low="0.272671" high="0.423764"/>
      <figure name="energy_bias" value="-2.22297" low="-77.7293" high="70.7195"/>
    </baseline>
    <baseline name="paper">
      <figure name="mass_mape" value="0.272606" low="0.190706" high="0.365188"/>
      <figure name="mass_bias" value="30.0312" low="-37.6838" high="100.803"/>
      <figure name="energy_mape" value="0.239241" low="0.196637" high="0.287924"/>
      <figure name="energy_bias" value="-23.7778" low="-87.8135" high="36.2878"/>
    </baseline>
    <proof p="0.00865">Mass: It beats the best constant answer (sign-flip test on 28 people, one-sided p = 0.0011). Energy: It beats the best constant answer (sign-flip test on 28 people, one-sided p = 0.0086).</proof>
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
    </expectedFeatures>
    <expectedScores relative="0.001" absolute="0.01">
      <expected name="mass">[134.256812]</expected>
      <expected name="mass_low">[83.6951967]</expected>
      <expected name="mass_high">[244.454023]</expected>
      <expected name="mass_for_sums">[144.536822]</expected>
      <expected name="energy">[134.852439]</expected>
      <expected name="energy_low">[76.6489997]</expected>
      <expected name="energy_high">[280.81455]</expected>
      <expected name="energy_for_sums">[152.570304]</expected>
    </expectedScores>
    <expectedResults relative="0.001" absolute="0.05">
      <expected name="status">["ok"]</expected>
      <expected name="mass">[134.26]</expected>
      <expected name="mass_low">[83.7]</expected>
      <expected name="mass_high">[244.45]</expected>
      <expected name="mass_for_sums">[144.54]</expected>
      <expected name="energy">[134.85]</expected>
      <expected name="energy_low">[76.65]</expected>
      <expected name="energy_high">[280.81]</expected>
      <expected name="energy_for_sums">[152.57]</expected>
      <expected name="unknown_labels">[[]]</expected>
    </expectedResults>
  </selfTest>
  <signature key="29e6004eef4fe4d6e53a96fc50345e84d89a50eabde4e854d772b52dbe5db633">OpjTdz5oZ8uZQPWzMmMy18QzNWn15EjYLVxL5KaF9KBCvUpryAyB8IirbyaZ4E/WMg/rAHlzpawI3qqjKM/HDA==</signature>
</mepat>

<?xml version='1.0' encoding='UTF-8'?>
<mepat format="1.1" test="meal" method="estimator" uid="32104b3a-da26-5beb-bd94-3642ae4e829e" created="2027-01-04">
  <about generated="true" personal="false" unproven="true">
    <title>Conformance: meal-estimator-forest</title>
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
        <item>points</item>
      </texts>
      <texts name="bouts">
        <item>spans</item>
      </texts>
      <texts name="swallows">
        <item>points</item>
      </texts>
    </step>
    <features>total_bite chews_seq total_chews total_swallow</features>
  </characterization>
  <classifier>
    <stage name="mass" sha256="ff358c442e2e56902b4db73c309de2b32b861de6d176b732271cada31f166a72">
      <inputs>total_bite total_chews total_swallow</inputs>
      <outputs>mass mass_low mass_high mass_for_sums</outputs>
      <onnx>CAg6pgYKHQoIZmVhdHVyZXMKCGZlYXR1cmVzEgJ0MCIDU3ViChQKAnQwCgJjMBICdDEiBk1hdE11bAoRCgJ0MQoCYzESAnQyIgNBZGQKggQKCGZlYXR1cmVzEgJ0MyIMVHJlZUVuc2VtYmxlKhAKCW5fdGFyZ2V0cxgBoAECKhMKCnRyZWVfcm9vdHNAAEABoAEHKiEKEG5vZGVzX2ZlYXR1cmVpZHNAAEAAQABAAEAAQACgAQcqHgoLbm9kZXNfbW9kZXMqDAgGEAJKBgAAAAAAAKABBCpJCgxub2Rlc19zcGxpdHMqNggGEAtKMJx1AIg85Dd+nHUAiDzkN36cdQCIPOQ3fpx1AIg85Dd+nHUAiDzkN36cdQCIPOQ3fqABBCogCg9ub2Rlc190cnVlbGVhZnNAAEAAQABAAEABQAGgAQcqIgoRbm9kZXNfdHJ1ZW5vZGVpZHNAAkADQARABUAGQAegAQcqIQoQbm9kZXNfZmFsc2VsZWFmc0ABQAFAAUABQAFAAaABByojChJub2Rlc19mYWxzZW5vZGVpZHNAAEABQAJAA0AEQAWgAQcqIwoObGVhZl90YXJnZXRpZHNAAEAAQABAAEAAQABAAEAAoAEHKlkKDGxlYWZfd2VpZ2h0cypGCAgQC0pAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAKABBCoVCg5wb3N0X3RyYW5zZm9ybRgBoAECOgphaS5vbm54Lm1sChEKAnQyCgJ0MxICdDQiA0FkZAoVCgJ0NAoCYzISBnNjb3JlcyIDTXVsEgVzdGFnZSokCAMIARALQgJjMEoYAAAAAAAA8D8AAAAAAADwPwAAAAAAAPA/KhQIAQgBEAtCAmMxSggAAAAAAAAAACosCAEIBBALQgJjMkogAAAAAAAA8D/VDjRLUJLfP2dfCoOMhPw/w53/modX7j9aHgoIZmVhdHVyZXMSEgoQCAsSDAoGEgRyb3dzCgIIA2IcCgZzY29yZXMSEgoQCAsSDAoGEgRyb3dzCgIIBEIECgAQEUIOCgphaS5vbm54Lm1sEAU=</onnx>
    </stage>
    <stage name="energy" sha256="bae0e375f41ccf98b57f53da6b81f3added66b0723ffcc29e878f3cb579f1802">
      <inputs>total_bite total_chews total_swallow</inputs>
      <outputs>energy energy_low energy_high energy_for_sums</outputs>
      <onnx>
CAg6/QkKHQoIZmVhdHVyZXMKCGZlYXR1cmVzEgJ0MCIDU3ViChQKAnQwCgJjMBICdDEiBk1hdE11
bAoRCgJ0MQoCYzESAnQyIgNBZGQK2QcKCGZlYXR1cmVzEgJ0MyIMVHJlZUVuc2VtYmxlKkcKDmxl
YWZfdGFyZ2V0aWRzQABAAEAAQABAAEAAQABAAEAAQABAAEAAQABAAEAAQABAAEAAQABAAEAAQABA
AEAAQABAAKABByrrAQoMbGVhZl93ZWlnaHRzKtcBCBoQC0rQAZqZmZmZeWNAZ2ZmZmamZ0BmZmZm
ZkN0QJqZmZmZuTFA3d3d3d0tRkDMzMzMzGRRQCMiIiIiYkpAu7u7u7ujVEBmZmZmZi5XQM3MzMzM
1EBAzczMzMwcTUAzMzMzM7dOQDQzMzMzYVJAZmZmZmYuV0C8u7u7u/NZQEREREREhDVAZmZmZmYa
QkDrUbgehatOQJqZmZmZKVVAAAAAAADmWkDNzMzMzDhiQAAAAAAAcDZAD+qgDuogQECkcD0K16tX
QAAAAAAA8EZAzMzMzMzWUUCgAQQqEAoJbl90YXJnZXRzGAGgAQIqQQoQbm9kZXNfZmFsc2VsZWFm
c0ABQAFAAEABQABAAUABQAFAAUAAQABAAUABQAFAAUABQAFAAUAAQAFAAEABoAEHKkMKEm5vZGVz
X2ZhbHNlbm9kZWlkc0AAQAFAEEACQAZABEAIQAdABkANQAxACkAMQA5AEUAQQBRAE0AUQBZAFUAZ
oAEHKkEKEG5vZGVzX2ZlYXR1cmVpZHNAAkACQABAAkACQAFAAUAAQAJAAUAAQAJAAUABQABAAUAB
QAFAAkACQAJAAKABByouCgtub2Rlc19tb2RlcyocCBYQAkoWAAAAAAAAAAAAAAAAAAAAAAAAAAAA
AKABBCrLAQoMbm9kZXNfc3BsaXRzKrcBCBYQC0qwAQAAABAAwEJAAAAAEAAAREAAAAAQAIAxQAAA
ABAAQENAAAAAEAAAMkAAAAAQAGBgQAAAABAAEHJAAAAAEACAM0AAAAAQAIA1QAAAABAAEHJAAAAA
EAAAKUAAAAAQAAAzQAAAABAAkGNAAAAAEAAQdEAAAAAQAAAtQAAAABAAgFpAAAAAEADYeEAAAAAQ
ANhxQAAAABAAgDJAAAAAEAAALEAAAAAQAIA2QAAAABAAADNAoAEEKkAKD25vZGVzX3RydWVsZWFm
c0AAQABAAEAAQABAAUAAQABAAUAAQABAAUABQAFAAEABQABAAUAAQAFAAUABoAEHKkIKEW5vZGVz
X3RydWVub2RlaWRzQARACUAOQBJABUADQAdACEAFQApAC0AJQAtADUAPQA9AEUASQBNAFUAXQBig
AQcqFwoKdHJlZV9yb290c0AAQAFAAkADoAEHOgphaS5vbm54Lm1sChEKAnQyCgJ0MxICdDQiA0Fk
ZAoVCgJ0NAoCYzISBnNjb3JlcyIDTXVsEgVzdGFnZSokCAMIARALQgJjMEoYAAAAAAAA8D8AAAAA
AADwPwAAAAAAAPA/KhQIAQgBEAtCAmMxSggAAAAAAAAAACosCAEIBBALQgJjMkogAAAAAAAA8D+w
/YqBg0LWP9V+V63HrQJAx5PTp2cl8D9aHgoIZmVhdHVyZXMSEgoQCAsSDAoGEgRyb3dzCgIIA2Ic
CgZzY29yZXMSEgoQCAsSDAoGEgRyb3dzCgIIBEIECgAQEUIOCgphaS5vbm54Lm1sEAU=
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
        <item>total_swallow</item>
      </texts>
      <numbers name="low">2.2 2 19 3</numbers>
      <numbers name="high">120 110 1800 160</numbers>
    </domain>
  </classifier>
  <operator>
    <fact name="name">not stated</fact>
    <fact name="institution">not stated</fact>
    <fact name="software">Python 3.11.7, mepat 0.2.0, numpy 2.4.6, scipy 1.17.1, scikit-learn 1.9.1, opencv-python-headless 5.1.0.95, onnxruntime 1.32.0</fact>
  </operator>
  <performance>
    <scheme>One person left out, with features, coefficients and intervals chosen inside each fold. Errors are shares of the actual amount; bias and limits of agreement are in g and kcal, estimate minus actual. The proof is the weakest of those against the three constant baselines. The model is the lab's own (RandomForestRegressor), and mepat's default method stands beside it on the same folds.</scheme>
    <count name="people" value="12"/>
    <count name="meals" value="24"/>
    <count name="meals_left_out" value="0"/>
    <count name="candidate_features" value="34"/>
    <figure name="mass_mape" value="0.222997" low="0.147234" high="0.310907"/>
    <figure name="mass_bias" value="-8.94059" low="-50.12" high="27.9287"/>
    <figure name="mass_coverage" value="0.958333" low="0.875" high="1"/>
    <figure name="mass_sum_bias" value="0.0835072" low="-0.0491209" high="0.26145"/>
    <figure name="mass_lower_limit" value="-226.104" low="-344.087" high="-166.614"/>
    <figure name="mass_upper_limit" value="208.223" low="148.733" high="326.206"/>
    <figure name="energy_mape" value="0.486908" low="0.34301" high="0.667652"/>
    <figure name="energy_bias" value="-17.2926" low="-121.736" high="62.1231"/>
    <figure name="energy_coverage" value="0.916667" low="0.791667" high="1"/>
    <figure name="energy_sum_bias" value="0.0629793" low="-0.180082" high="0.411218"/>
    <figure name="energy_lower_limit" value="-568.575" low="-869.704" high="-424.081"/>
    <figure name="energy_upper_limit" value="533.99" low="389.496" high="835.118"/>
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
    <baseline name="default_method">
      <figure name="mass_mape" value="0.192062" low="0.134683" high="0.247433"/>
      <figure name="mass_bias" value="-39.225" low="-90.8324" high="2.44681"/>
      <figure name="energy_mape" value="0.318796" low="0.223622" high="0.408884"/>
      <figure name="energy_bias" value="-92.8861" low="-193.367" high="-30.7752"/>
    </baseline>
    <proof p="0.2856">Mass: It beats the best constant answer (sign-flip test on 12 people, one-sided p = 0.009). Energy: It is not shown to beat the best constant answer (sign-flip test on 12 people, one-sided p = 0.29). At this effect it takes about 224 people: 212 more. Without the other's column, the sheet would give a bundle for the one.</proof>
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
      <expected name="total_swallow">[14.0]</expected>
    </expectedFeatures>
    <expectedScores relative="0.001" absolute="0.01">
      <expected name="mass">[129.947917]</expected>
      <expected name="mass_low">[64.1039929]</expected>
      <expected name="mass_high">[231.614042]</expected>
      <expected name="mass_for_sums">[123.214637]</expected>
      <expected name="energy">[110.03125]</expected>
      <expected name="energy_low">[38.2699332]</expected>
      <expected name="energy_high">[256.90685]</expected>
      <expected name="energy_for_sums">[111.036062]</expected>
    </expectedScores>
    <expectedResults relative="0.001" absolute="0.05">
      <expected name="status">["ok"]</expected>
      <expected name="mass">[129.95]</expected>
      <expected name="mass_low">[64.1]</expected>
      <expected name="mass_high">[231.61]</expected>
      <expected name="mass_for_sums">[123.21]</expected>
      <expected name="energy">[110.03]</expected>
      <expected name="energy_low">[38.27]</expected>
      <expected name="energy_high">[256.91]</expected>
      <expected name="energy_for_sums">[111.04]</expected>
      <expected name="duration_seconds">[135.7]</expected>
      <expected name="bites">[11]</expected>
      <expected name="chews">[121]</expected>
      <expected name="swallows">[14]</expected>
      <expected name="chews_from">[null]</expected>
      <expected name="chews_per_bite">[11.0]</expected>
      <expected name="weighed_mass">[null]</expected>
      <expected name="mass_from">["estimated"]</expected>
      <expected name="eating_rate">[57.458]</expected>
      <expected name="bite_size">[11.814]</expected>
      <expected name="chews_per_gram">[0.931]</expected>
      <expected name="eating_rate_low">[28.342]</expected>
      <expected name="eating_rate_high">[102.407]</expected>
      <expected name="bite_size_low">[5.827]</expected>
      <expected name="bite_size_high">[21.055]</expected>
      <expected name="chews_per_gram_low">[0.522]</expected>
      <expected name="chews_per_gram_high">[1.888]</expected>
      <expected name="unknown_labels">[[]]</expected>
    </expectedResults>
  </selfTest>
</mepat>

<?xml version='1.0' encoding='UTF-8'?>
<mepat format="1.1" test="meal" method="estimator" uid="c1ab30a2-d75e-5704-9d6f-6447e11ec005" created="2027-01-04">
  <about generated="true" personal="false" unproven="true">
    <title>Conformance: meal-estimator-boosting</title>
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
    <stage name="mass" sha256="6559e9ed3a7ec342185afc99a956a119a5bbb74785b28f30f6e1641a707fbc96">
      <inputs>total_bite total_chews total_swallow</inputs>
      <outputs>mass mass_low mass_high mass_for_sums</outputs>
      <onnx>
CAg6vw8KFwoIZmVhdHVyZXMKAmMwEgJ0MCIDU3ViChEKAnQwCgJjMRICdDEiA0RpdgoRCgJ0MQoC
YzISAnQyIgNTdWIKFAoCdDIKAmMzEgJ0MyIGTWF0TXVsChEKAnQzCgJ0MxICdDQiA1N1YgoUCgJ0
NAoCYzQSAnQ1IgZNYXRNdWwKEQoCdDUKAmM1EgJ0NiIDQWRkCoELCgJ0MxICdDciDFRyZWVFbnNl
bWJsZSpnCg5sZWFmX3RhcmdldGlkc0AAQABAAEAAQABAAEAAQABAAEAAQABAAEAAQABAAEAAQABA
AEAAQABAAEAAQABAAEAAQABAAEAAQABAAEAAQABAAEAAQABAAEAAQABAAEAAQABAAKABByrrAgoM
bGVhZl93ZWlnaHRzKtcCCCoQC0rQArm7u7u7F0DAbaDTBjrzUsA/RERERHwxwLCqqqqquiFAq6qq
qqqrZkBGRERERKhNQLy7u7s7YHZAGui0gU7hSMDk9gcZKrc5wCAiIiIiBEBADXTaQKf9EMDu7u7u
bi9gQGdmZmZmiEJAvLu7uztgZkAL+ObVxF0ywK2JZ0UjSTrAZl1uf5Bh5L+pGDX8bYg0wIiIiIiI
4UNAVlVVVdVHU0Dw7u7u7uw3wLNH4XoUzB3A91WYEx3KL8DVt4KGGPAqQFUTz4pG3h7AYAu2YAv7
NUAgIiIionhJQPDu7u7u7CfANxxLUA+dDsCwBCOz34MwQLw3ryYecTXAC6Dex1uzJkAgIiIiong5
QOCriWdFERrAYMEWbMGkEkDkXQ2Cn78kwEjOt5nXIQ7AWLh9zW5vHcDJLMQIHyj0Pwv700DsoB9A
wLXb3fT8D8Du4et0GQMkwKABBCoQCgluX3RhcmdldHMYAaABAipdChBub2Rlc19mYWxzZWxlYWZz
QABAAEAAQABAAEAAQABAAUABQAFAAUAAQAFAAUABQAFAAEABQAFAAUABQABAAUABQAFAAUABQAFA
AEABQAFAAEABQABAAUABoAEHKl8KEm5vZGVzX2ZhbHNlbm9kZWlkc0AJQA5AE0AYQBxAIUAIQAFA
A0AGQAVADUAIQApADUAMQBJAD0ARQBRAE0AXQBZAGEAbQBpAHkAdQB5AIEAiQCBAJUAjQCdAKaAB
BypdChBub2Rlc19mZWF0dXJlaWRzQABAAEAAQABAAEAAQABAAUABQABAAUAAQABAAEAAQAFAAEAB
QAFAAUAAQABAAUAAQAFAAEAAQABAAUAAQABAAEAAQAFAAUABoAEHKjwKC25vZGVzX21vZGVzKioI
JBACSiQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAACgAQQquwIKDG5vZGVzX3Nw
bGl0cyqnAggkEAtKoAL///8vwc3xP////y/BzfE/////L8HN8T////8vwc3xPwAAAJAQ5NM/AQAA
kOUB8b8AAACwHhLivwAAADBt9Nq/AAAAMOiNq7////+vMTMPQAEAANBfgNG/AAAA8LMY1r8BAAAQ
+TLzvwEAAJD2fsK/////rzEzD0AAAACw/KbvvwAAALDZp/G/AQAAEHM/oL8AAACQrsvUPwAAAJCK
d+8/AAAAUIlAAEAAAADwsxjWvwAAANDSU9Q/AAAAEJaQyT8AAACQinfvPwAAAFCHcQ1AAAAAEJaQ
yT8AAABQZlitPwAAAJCx9cM/AAAAUIdxDUD///8vwc3xPwAAAHBI+fy/AQAAkMqn8r/////vI3fX
PwAAAPDxMca/AAAAkKV+2D+gAQQqXAoPbm9kZXNfdHJ1ZWxlYWZzQABAAEAAQABAAEAAQABAAUAB
QABAAUAAQAFAAUAAQAFAAEABQAFAAEABQABAAUABQABAAUAAQAFAAEABQAFAAUABQABAAUABoAEH
Kl4KEW5vZGVzX3RydWVub2RlaWRzQAZAC0AQQBVAGkAfQAdAAEACQApABEAMQAdACUAPQAtAEUAO
QBBAFEASQBZAFUAXQBlAGUAbQBxAHUAfQCFAI0AkQCJAJkAooAEHKhsKCnRyZWVfcm9vdHNAAEAB
QAJAA0AEQAWgAQc6CmFpLm9ubngubWwKEQoCdDYKAnQ3EgJ0OCIDQWRkChEKAnQ4CgJjNhICdDki
A0FkZAoVCgJ0OQoCYzcSBnNjb3JlcyIDTXVsEgVzdGFnZSokCAEIAxALQgJjMEoYq6qqqqpqMkAA
AAAAAOhvQAAAAAAAYDpAKiQIAQgDEAtCAmMxShhdYiNncJEhQH1LrGsLxmVAYXA+LRbiKUAqJAgB
CAMQC0ICYzJKGKuqqqqqqqK8AAAAAAAAgLxVVVVVVVV1vCo8CAMIAhALQgJjM0ow+KLma1Sz4j/U
afP7c8rev8iUe+fbruE/3JNyuspr6j8kEsUgDATjPyKLFO+329K/KhwIAggBEAtCAmM0ShAAAAAA
AADwPwAAAAAAAPA/KhQIAQgBEAtCAmM1SggAAAAAAAAAACoUCAEIARALQgJjNkoIiIiIiIi/cUAq
LAgBCAQQC0ICYzdKIAAAAAAAAPA/a/AtWHSL4D+uMG36a/EAQMoqpeSg4PE/Wh4KCGZlYXR1cmVz
EhIKEAgLEgwKBhIEcm93cwoCCANiHAoGc2NvcmVzEhIKEAgLEgwKBhIEcm93cwoCCARCBAoAEBFC
DgoKYWkub25ueC5tbBAF
</onnx>
    </stage>
    <stage name="energy" sha256="cf05163c96297167e1ad04c8c52ed0a3dc7db451adc405754d805e95dfbd2a7e">
      <inputs>total_bite total_chews total_swallow</inputs>
      <outputs>energy energy_low energy_high energy_for_sums</outputs>
      <onnx>
CAg6kQ4KFwoIZmVhdHVyZXMKAmMwEgJ0MCIDU3ViChEKAnQwCgJjMRICdDEiA0RpdgoRCgJ0MQoC
YzISAnQyIgNTdWIKFAoCdDIKAmMzEgJ0MyIGTWF0TXVsChEKAnQzCgJ0MxICdDQiA1N1YgoUCgJ0
NAoCYzQSAnQ1IgZNYXRNdWwKEQoCdDUKAmM1EgJ0NiIDQWRkCtMJCgJ0MxICdDciDFRyZWVFbnNl
bWJsZSpbCg5sZWFmX3RhcmdldGlkc0AAQABAAEAAQABAAEAAQABAAEAAQABAAEAAQABAAEAAQABA
AEAAQABAAEAAQABAAEAAQABAAEAAQABAAEAAQABAAEAAQABAAKABByq7AgoMbGVhZl93ZWlnaHRz
KqcCCCQQC0qgAquqqqpqJIZAqqqqqmokdkCoqqqqaiRmQAIncAInilXAraqqqqqaKEDf3d3d3Qxt
QN/d3d3dZGZAMm4WmtRRVcCa2K42/S8twL67u7u7qUFA4N3d3d24WUCEJjUfwBNIwIewjAUBKC7A
pqHQd1ggFECM7WrTf7tLQMIgsHJodiJAHfbCZmupQcDORSJ8DkIlQPiJKlj7kEbAyNNgVtgeT0Co
qqqqaiRWQGCcodB3zCRAsJei0oRTGsCM+a8PPGI/QEK94K/15zzAcFYlOJaQK8DA02BW2B4/QLC9
pLbrCiFAoKqqqmokRkCZgcw4wAwWwPyFFSFEfjlAbNy3DTjnQsDB8A9zYaMYwMDTYFbYHi9Atb2k
tusKEUCgqqqqaiQ2QKABBCoQCgluX3RhcmdldHMYAaABAipRChBub2Rlc19mYWxzZWxlYWZzQAFA
AUABQABAAEAAQABAAUABQABAAUABQABAAUABQABAAUABQAFAAUAAQAFAAUABQAFAAEABQAFAAUAB
oAEHKlMKEm5vZGVzX2ZhbHNlbm9kZWlkc0AAQAFAAkASQBdAHEAIQARABkALQAhACkAOQAxADkAR
QBBAEkAVQBRAFkAXQBlAHEAbQBtAHkAgQCNAIqABBypRChBub2Rlc19mZWF0dXJlaWRzQABAAEAA
QABAAEAAQABAAEAAQABAAEAAQABAAEABQAFAAUABQAFAAUAAQABAAEAAQAFAAEAAQABAAEABoAEH
KjYKC25vZGVzX21vZGVzKiQIHhACSh4AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAACgAQQq
iwIKDG5vZGVzX3NwbGl0cyr3AQgeEAtK8AH///+vMTMPQP///68xMw9A////rzEzD0AAAABQiUAA
QP///y/BzfE/////L8HN8T8AAABQiUAAQAEAAJD2fsK/////77VbA0D///8vwc3xPwEAAJDKp/K/
AAAAUIlAAEAAAADwsxjWvwEAABD5MvO/////L5XO1j8AAAAQTgLAPwAAAPBbGdG/AAAAkKV+2D8A
AABQv2vnPwAAAHBHD+S/AAAAEJaQyT8BAACQ9n7CvwAAABB9L9o/////rzEzD0AAAACw/KbvvwEA
AFAT5++/AQAAkMqn8r8AAACw17rrv////68xMw9AAAAAsPym77+gAQQqUAoPbm9kZXNfdHJ1ZWxl
YWZzQABAAEAAQABAAEAAQABAAUABQABAAUABQABAAUABQABAAUABQABAAUAAQAFAAUAAQAFAAEAB
QAFAAEABoAEHKlIKEW5vZGVzX3RydWVub2RlaWRzQAZACUAMQA9AFEAZQAdAA0AFQApAB0AJQA1A
C0ANQBBAD0ARQBNAE0AVQBZAGEAYQBpAGkAdQB9AHUAhoAEHKhsKCnRyZWVfcm9vdHNAAEABQAJA
A0AEQAWgAQc6CmFpLm9ubngubWwKEQoCdDYKAnQ3EgJ0OCIDQWRkChEKAnQ4CgJjNhICdDkiA0Fk
ZAoVCgJ0OQoCYzcSBnNjb3JlcyIDTXVsEgVzdGFnZSokCAEIAxALQgJjMEoYq6qqqqpqMkAAAAAA
AOhvQAAAAAAAYDpAKiQIAQgDEAtCAmMxShhdYiNncJEhQH1LrGsLxmVAYXA+LRbiKUAqJAgBCAMQ
C0ICYzJKGKuqqqqqqqK8AAAAAAAAgLxVVVVVVVV1vCo8CAMIAhALQgJjM0ow+KLma1Sz4j/UafP7
c8rev8iUe+fbruE/3JNyuspr6j8kEsUgDATjPyKLFO+329K/KhwIAggBEAtCAmM0ShAAAAAAAADw
PwAAAAAAAPA/KhQIAQgBEAtCAmM1SggAAAAAAAAAACoUCAEIARALQgJjNkoIVVVVVVU+dkAqLAgB
CAQQC0ICYzdKIAAAAAAAAPA/LLRPDeBy1z89+Sd4hpwCQD5FO7YTefE/Wh4KCGZlYXR1cmVzEhIK
EAgLEgwKBhIEcm93cwoCCANiHAoGc2NvcmVzEhIKEAgLEgwKBhIEcm93cwoCCARCBAoAEBFCDgoK
YWkub25ueC5tbBAF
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
    <scheme>One person left out, with features, coefficients and intervals chosen inside each fold. Errors are shares of the actual amount; bias and limits of agreement are in g and kcal, estimate minus actual. The proof is the weakest of those against the three constant baselines. The model is the lab's own (StandardScaler then PCA then GradientBoostingRegressor), and mepat's default method stands beside it on the same folds.</scheme>
    <count name="people" value="12"/>
    <count name="meals" value="24"/>
    <count name="meals_left_out" value="0"/>
    <count name="candidate_features" value="34"/>
    <figure name="mass_mape" value="0.306832" low="0.222271" high="0.40438"/>
    <figure name="mass_bias" value="-13.977" low="-97.5204" high="40.1903"/>
    <figure name="mass_coverage" value="0.875" low="0.75" high="1"/>
    <figure name="mass_sum_bias" value="0.00476426" low="-0.214006" high="0.309486"/>
    <figure name="mass_lower_limit" value="-343.803" low="-527.242" high="-248.831"/>
    <figure name="mass_upper_limit" value="315.849" low="220.877" high="499.288"/>
    <figure name="energy_mape" value="0.397082" low="0.271294" high="0.535376"/>
    <figure name="energy_bias" value="-43.9157" low="-146.772" high="30.6479"/>
    <figure name="energy_coverage" value="0.916667" low="0.791667" high="1"/>
    <figure name="energy_sum_bias" value="0.018122" low="-0.198703" high="0.330386"/>
    <figure name="energy_lower_limit" value="-546.723" low="-819.564" high="-409.635"/>
    <figure name="energy_upper_limit" value="458.892" low="321.804" high="731.733"/>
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
    <proof p="0.08081">Mass: It beats the best constant answer (sign-flip test on 12 people, one-sided p = 0.039). Energy: It is not shown to beat the best constant answer (sign-flip test on 12 people, one-sided p = 0.081). At this effect it takes about 34 people: 22 more. Without the other's column, the sheet would give a bundle for the one.</proof>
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
      <expected name="mass">[117.082003]</expected>
      <expected name="mass_low">[60.5341179]</expected>
      <expected name="mass_high">[247.965836]</expected>
      <expected name="mass_for_sums">[130.820515]</expected>
      <expected name="energy">[88.8866971]</expected>
      <expected name="energy_low">[32.5668793]</expected>
      <expected name="energy_high">[206.788532]</expected>
      <expected name="energy_for_sums">[97.0695899]</expected>
    </expectedScores>
    <expectedResults relative="0.001" absolute="0.05">
      <expected name="status">["ok"]</expected>
      <expected name="mass">[117.08]</expected>
      <expected name="mass_low">[60.53]</expected>
      <expected name="mass_high">[247.97]</expected>
      <expected name="mass_for_sums">[130.82]</expected>
      <expected name="energy">[88.89]</expected>
      <expected name="energy_low">[32.57]</expected>
      <expected name="energy_high">[206.79]</expected>
      <expected name="energy_for_sums">[97.07]</expected>
      <expected name="duration_seconds">[135.7]</expected>
      <expected name="bites">[11]</expected>
      <expected name="chews">[121]</expected>
      <expected name="swallows">[14]</expected>
      <expected name="chews_from">[null]</expected>
      <expected name="chews_per_bite">[11.0]</expected>
      <expected name="weighed_mass">[null]</expected>
      <expected name="mass_from">["estimated"]</expected>
      <expected name="eating_rate">[51.767]</expected>
      <expected name="bite_size">[10.644]</expected>
      <expected name="chews_per_gram">[1.033]</expected>
      <expected name="eating_rate_low">[26.763]</expected>
      <expected name="eating_rate_high">[109.64]</expected>
      <expected name="bite_size_low">[5.503]</expected>
      <expected name="bite_size_high">[22.543]</expected>
      <expected name="chews_per_gram_low">[0.488]</expected>
      <expected name="chews_per_gram_high">[1.999]</expected>
      <expected name="unknown_labels">[[]]</expected>
    </expectedResults>
  </selfTest>
</mepat>

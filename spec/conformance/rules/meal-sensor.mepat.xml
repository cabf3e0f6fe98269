<?xml version='1.0' encoding='UTF-8'?>
<mepat format="1.0" test="meal" method="paper" uid="84f7e461-b940-5931-bfae-bbf0a77e4524" created="2027-01-04">
  <about generated="true" personal="false" unproven="true">
    <title>Conformance: meal-paper</title>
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
    <step name="meal.signal" version="1">
      <numbers name="band">0.3 5</numbers>
      <numbers name="rate">50</numbers>
      <numbers name="bins">16</numbers>
      <numbers name="periods">0.3 2</numbers>
      <numbers name="shortest">1</numbers>
    </step>
    <features>total_bite sd_IBF chews_seq var_chews_du_perSeq var_chewRate_perSeq total_swallow total_pause_du var_pause_du total_mean_crossings avg_waveform_length var_mean_crossings var_waveform_length avg_biteRate_Teating avg_biteRate_Tmeal avg_IBF var_IBF total_chews total_chews_du chewRate_Tchewing avg_chewRate_Teating avg_chewRate_Tmeal avg_chews_perSeq sd_chews_perSeq var_chews_perSeq avg_chews_du_perSeq sd_chews_du_perSeq avg_chewRate_perSeq sd_chewRate_perSeq avg_swlRate_Teating avg_swlRate_Tmeal avg_ISF sd_ISF var_ISF avg_swl_bite sd_swl_bite var_swl_bite avg_pause_du sd_pause_du total_crossing_du total_entropy total_waveform_length total_amplitude total_period total_power avg_mean_crossings avg_crossing_du avg_entropy avg_amplitude avg_period avg_power avg_max_frequency var_crossing_du var_entropy var_amplitude var_period var_power var_max_frequency</features>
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
    <count name="candidate_features" value="57"/>
    <figure name="mass_mape" value="0.240767" low="0.167903" high="0.31779"/>
    <figure name="mass_bias" value="6.04946" low="-23.1051" high="32.9684"/>
    <figure name="mass_coverage" value="0.875" low="0.75" high="1"/>
    <figure name="mass_sum_bias" value="0.0279725" low="-0.0854504" high="0.137419"/>
    <figure name="mass_lower_limit" value="-136.946" low="-190.305" high="-83.5868"/>
    <figure name="mass_upper_limit" value="149.045" low="95.6857" high="202.404"/>
    <figure name="energy_mape" value="0.544457" low="0.315211" high="0.826745"/>
    <figure name="energy_bias" value="-30.6508" low="-97.2447" high="37.4131"/>
    <figure name="energy_coverage" value="0.916667" low="0.791667" high="1"/>
    <figure name="energy_sum_bias" value="-0.0258407" low="-0.161128" high="0.193446"/>
    <figure name="energy_lower_limit" value="-429.641" low="-578.526" high="-280.756"/>
    <figure name="energy_upper_limit" value="368.34" low="219.455" high="517.224"/>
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
    <baseline name="bite_model">
      <figure name="mass_mape" value="0.234926" low="0.156294" high="0.314808"/>
      <figure name="mass_bias" value="1.98548" low="-20.0599" high="22.8963"/>
      <figure name="energy_mape" value="0.5235" low="0.411063" high="0.66587"/>
      <figure name="energy_bias" value="-7.47552" low="-84.9462" high="64.8954"/>
    </baseline>
    <baseline name="chew_model">
      <figure name="mass_mape" value="0.365293" low="0.230104" high="0.512388"/>
      <figure name="mass_bias" value="-12.2669" low="-57.4081" high="38.444"/>
      <figure name="energy_mape" value="0.593985" low="0.43344" high="0.752957"/>
      <figure name="energy_bias" value="-44.2755" low="-158.203" high="63.9115"/>
    </baseline>
    <baseline name="swallow_model">
      <figure name="mass_mape" value="0.289973" low="0.194788" high="0.40438"/>
      <figure name="mass_bias" value="-3.05646" low="-39.9322" high="34.4914"/>
      <figure name="energy_mape" value="0.457416" low="0.31345" high="0.670146"/>
      <figure name="energy_bias" value="-2.92888" low="-92.4383" high="70.9497"/>
    </baseline>
    <baseline name="sensor_model">
      <figure name="mass_mape" value="0.427876" low="0.247906" high="0.727998"/>
      <figure name="mass_bias" value="-5.64933" low="-77.7339" high="69.7656"/>
      <figure name="energy_mape" value="0.50266" low="0.255072" high="0.804885"/>
      <figure name="energy_bias" value="24.4465" low="-30.8612" high="87.5452"/>
    </baseline>
    <proof p="0.4858">Mass: It beats the best constant answer (sign-flip test on 12 people, one-sided p = 0.019). Energy: It is not shown to beat the best constant answer (sign-flip test on 12 people, one-sided p = 0.49). At this effect it takes about 59007 people: 58995 more. Without the other's column, the sheet would give a bundle for the one.</proof>
  </performance>
  <selfTest>
    <array name="bites" type="float64" shape="5 2">
AAAAAAAAAEAAAAAAAAAIQKRwPQrXIypApHA9CtcjLECF61G4HsU5QIXrUbgexTpA4XoUrkdhQ0Dh
ehSuR+FDQArXo3A9SklACtejcD3KSUA=
</array>
    <array name="bouts" type="float64" shape="5 2">
AAAAAAAACEBSuB6F69EjQKRwPQrXIyxAH4XrUbgeM0CF61G4HsU6QOxRuB6Fy0BA4XoUrkfhQ0Ap
XI/C9chHQArXo3A9yklAMzMzMzOTTUA=
</array>
    <array name="chews" type="float64" shape="5">
AAAAAAAAJEAAAAAAAAAgQAAAAAAAAChAAAAAAAAAIEAAAAAAAAAkQA==
</array>
    <array name="swallows" type="float64" shape="8 2">
UrgehevRJEC4HoXrUTgmQB+F61G4njNAUrgehetRNEAfhetRuJ40QFK4HoXrUTVA7FG4HoULQUCG
61G4HmVBQOxRuB6Fi0FAhutRuB7lQUApXI/C9QhIQMP1KFyPYkhAKVyPwvWISEDD9Shcj+JIQDMz
MzMz001AzczMzMwsTkA=
</array>
    <array name="signal" type="int16" shape="1775">
1QfNB88HzAfJB9EH2wfRB9MHzgfSB9QH1gfNB9EHyAfLB80H0gfUB9UHwwfPB9cH1AfOB8wH0QfW
B9EH0gfLB8sH0gfUB9sH2gfWB8gHzwfNB9IH1gfJB80H1QfOB8wH0QfRB9AHzwfTB7oHxQfEB74H
1gflBwIIIggwCD0IPQgtCP8H7QfYB78HvQe4B74HzQfKB9UH2QefBxgHxgZtB9sH1geQB5sHBgh8
COYIAAluCBsIzAclCKIH2ga3BjwHXgeRB7EHiwcpCMcIIAkzCLIHKQg6CJ4H6AadBvUGdAfJB8UH
xQebB5YHGgiiCBgJ+whFCOoH+AcECBoIrwfUBtsGTweaB9QHwAdcB5cH7Ad9CBIJ6gh7CC4IJwgq
CNUHLgfJBrUGTgd0B8UHjwebB54HxQcQCLkI0AiCCCkI/wfvBwMI5Ad0B+wGDQdAB4AHmwfAB6EH
gAfmByoIhAi8CLYIVQjqB+4HKwjyB5gH7wbbBkMHpgfXB7cHuAcjCJsIAAmwCAsIEQgUCM8HLQen
BuMGSgd/B6EHoweXB8kHAQiGCNcIxghhCAIIBAgoCNsHSgf3Bi8HhQfXB8AHuQfJB/4HeAi8CIQI
DgjmBxwI3Ac+B/oGFweCB7EHsgeiB7QHzwc9CL4IuwhaCNAH7gfoB9sHzgfYB9wH0AfXB9wH0wfh
B9UHzwfPB+AH1wfdB90H6AfYB8cHrgeNB4UHiwejB7oHywfaB+QH4AfWB9IH0wfcB9wH0AfSB8wH
2wfaB+AH1gfTB9EH3gfRB9oHzwfPB9QH1wfYB8wH1gfWB9oH2QfWB9QH2wfZB9AHzAfSB9YHzQfY
B9cH1QfZB9EH1AfWB9QH1wfbB9UH2AfXB8sH3AfZB9IH4QflB/sH9QcZCCEIMQg9CCYIKggbCAEI
/AfpB8wHxwfDB7kHuwfKB9EHywfLBw8HTQbjBnkHnQd3B2sHRghlCW4JKwisBy8IPAhdB3YGfgbz
Bo4HtweEB2UHsAecCDoJUAmJCPgHCAhICNsHywZZBuQGZwdsB6AHtAcOCKwIOwnlCCwI9QcMCHMH
3QanBiMHqge5B5sHfgcuCN0ICQlnCNMHBAj4B0kHkgahBi8HqgfbB7MHeQcvB7IHdggYCQMJRwjO
B/kHRwgJCEYHlwaGBhoHwAfmB6EHageaByQIyAgoCeQIXgj1BxUIFQiGB8IGkgZEB6AHngeTB+sH
lgjzCGwI6AcWCOQHTQfWBtYGOQecB8AHmwePB78HJAjYCPUIeAjdB9wH9QfEB8oHzAfDB9QHywfO
B8wHzQfQB9kH1AfSB9sH3gfWB90HywfDB7IHpQeUB44HkwemB7UHtgfKB9QHywfQB84HyQfMB9gH
1gfMB9IH0QfDB88H0gfiB+0H/gcFCBII+gfpB9gHzAe7B74HxQfUB8oH0AfNB80H0wfNB8YHyAfL
B84HzwfMB8cH3QfQB84HxQfFB8oH0AfOB8sH1wfTB8wHywfLB8oHygfLB9AH2AfLB9IH0AfXB9gH
zgfUB9MHzwfIB9IH0gfNB9AHxwfZB84H0wfNB9kH0gfWB8UH0QfXB9UH2wfTB9MH2gfKB9cH0QfQ
B9QHygfKB9AHyQfVB8sH0QfOB9kH0AfNB9AHzQfKB9YHzQfWB9EHzQfLB9gHzAfaB8wHygfOB80H
1wfKB9YH1gfXB9YHzwfcB9cH0AfOB9MH0gfQB9oHzgfWB9AHygfOB9AHyAe5B8MHwwfMB84H2Qff
B+EH9AfqB+gH4gfaB9UHygfSB8sHxwfLB80H1QejB7cGSAciCJ4HKgfvB/QIpwjGB/UHPAiJB9YG
1wZhB60HoQeEBwMIpwgdCZkIFggWCOwHbwewBpAGEQdoB4cHwAcDCIAIxwjzCHUIHQgPCNQHOwey
BgoHcAepB58H6wc9CL0ImQjxB/gHJwioB+sGIQeaB60Hqwd/B7AHMAifCLQIPQj6B/8HAgh1B90G
7wZmB5sHrgesB9wHJwiRCJYIZAgbCAAIuAdKBxMHOgeHB7kHrQeUB+YHSgihCDgIyQfNByUIxwcb
BzgH0gf0B7cHpAfzB1cIQgjzB+kH2weHB1kHewe3B68HyAe5B6gH0AdRCGsIKwgBCBAI7Ad/Bz8H
RweKB7gHywfTB8wH6gcqCGcIWAj8B98H7QfqB5QHTwdrB7QHrQe5B9gHRAh6CCsIAQgECK4HVQct
B2kHqwfFB7kHrAfbB/gHWghfCB4I3wfdB9wH1AfhB9IH0wfXB9oHzQfWB9AHzQfWB9oH1QfZB88H
0QfEB8kHwAfKB84H2wffB+0H6QfnB+IH1QfMB84HzgfSB9UHzgfWB88H3wfPB8wH1QfHB84HxwfJ
B9EH0QfVB+MH5wfZB+EH0QfaB9EH1AfMB84H2AfOB9YHywffB9sH0wfMB84H2AfVB8wHzAfOB9AH
zwfTB9UHywfXB8YHzgfVB9IHzQfVB9AH0AfYB9UH2QfWB8wH2wfJB8wH0gfNB9YH1gfNB9wH1gfS
B9YH1gfMB9MHzwfPB9UH0QfEB9MH2wfBB8wH0gfNB9UHygfRB9cH1wfVB9kH2AfUB9MH0gfXB9kH
2wfRB88HzgfUB9AH2AfgB/kH/Af+BwII+wfwB+oH3gfVB9QH1QfFB8QHwgfZB9YH0QfZB84HRAeE
Br8GPAcjB7QHiQdpBwoIrweUB3gHCggDCSoJawgwCBoI3QcXCGAI6AcyByYH2gbfBkEHtgefB7sH
3QdrBxsH0QZxB7cHowjiCBQJ0whZCN8HXQfIByoIWQhCCNgHTQcRB8gGywZwB30HHwivB7gHEgiT
B18H5QckCFUI3gjrCAgJ7QiVCAAI4QceCCAIJAjoB2QHMgfIBvoGJAdWB7YHdAfQB7YHbAcpB2QH
cweVB+8HgQj7CFUJGwmMCC8I4gcZCCoIPQgYCPIHXAd/BkAGsAZEB4MH4AfcB6sHYweMBxQIcQip
COUIHQlSCPUHkwenB4MHLQgQCCgHxQaZBtcG5QZgB70H5ge8B50HdQdhB5IHCwiRCK8IBAm1CCsI
/AfOB5EHGQg3CO0HYQcBB80GQwfAB/8H9gd7Bz8HmgfZB4wI2QhcCNMHXQepB34IUQjOB1IH8Abk
BkoHpge8B+IH3AfTB5sHawemB54H+gegCOYIrgi2CKsHowfRBwgI/wfOB8gH2AfWB98H1AfRB9oH
0gfQB9oH0gfTB88HygfJB8kHsQe/B8cHzQfbB+IH7gfsB+YH3AfZB84HyQfNB8YH2wfVB8wHzAfM
B84HywfaB84H0AfCB7EHmweUB6AHmwetB8wH0gfaB9cH2gfNB80H0QfJB8UH3gfOB9EHxwfTB8cH
xwfQB8QHzwfYB8QHzQfMB9UH0QfTB88HzgfDB8EHuAeeB4EHdAdRB0IHSwc6B1IHVQdqB4QHrQe6
B9MH3wfdB+QH1gfUB8QH1Qd5ByEHiAZZB6UHYweqB18HrgeYB40HUQcNCG8IEQkWCQYJvghDCFsI
/QdWCMcHxQY2BtQGTgerBxoIgweMB80HNAjbCO8IiQjsBzIIawgGCBAHkQbDBl4HvgcpCLoHiQey
BwQIlQjsCLMIIwgKCMMHygdrBzYHpAZWB4IHUgeWB0oHkwcFCBcIzAj6CIQI5gcaCNsHyQe7BxYH
1wapBiYHXgdOB6oHugfZB6wHsgfxByMIaAiICL4IBgidB+sH/gcqCGEHNQczB34HlQfLByII1Adv
BysHtAdNCK4IdwjiB5gHvwf9Bw8IoQcnB/oGPgdwB44HBgjHB7cH7AeQCKIIfAjXB/cHIAgaCL8H
KgfxBvUGSwd4B5AHqgejB5wH4AcLCHkIxQioCAgImwfoBxAIAQiFBxQHJAddB5oH0QfXB5oH2Qf4
B0oIdgjFCLoI7wfIBwsIRAjNB/gGIgd2B8UHvgfsB8gHtQfjB3cI4AhiCP0H7gfzB+kH2AfgB+EH
0gffB9oH2wfWB9wH3wfYB9sH2QfeB9kHywfTB8MHuAe1B7AHrwe3B7UH1QfPB9oH3gfdB9kH2gfZ
B9cH3AfXB+AH3AffB9UH1wfbB+EH4wfYB+UH3QfeB9oH1gfQB9gHywfiB+AH1wfbB9oH3QfcB9kH
3AfaB9kH0QfYB98H0wfaB9kH1AfgB+IH0AfaB+IH0wfeB+YH1QfdB9oH2gfSB9cH2wfZB90H1wfa
B9sH1QfaB9QH1AfYB9sH1wfQB9kH0AfTB9YH0wfXB98H1QfXB98HzQfYB88H1AfVB+AH1QfSB8oH
2QfVB9sH2QfVB9YH3wfZB9oH1QfaB9oH2gfXB9gH1AfbB9oHzAfXB9AH3AfWB9IH1wfcB9MH4AfZ
B9MH2AfXB9UH5gfZB9kH1QfkB9cH2gfZB9cH1AfYB+AH3AfdB84H1gfZB9cHywffB9AH1gfbB9EH
0wfEB88H3AfKB9YH1QfLB9MH0gfUB9IH2gfVB9cH1gfNB9kH0QfTB8kHzwfQB8wH1AfKB8wHywfX
B88HygfSB8QHzwfRB8kH0AfQB9QHzAfYB+IHzQfXB9oH1gfUB8oH3AfUB8kH1wfOB8gHzwfFB8gH
1AfMB8wHygfNB90H1gfRB9gHzwfTB9EHzAfMB8wH0wfVB8cHzwfLB9cH0AfTB8sHzAfZB9QH0AfQ
B8wH0gfQB9gH1wfcB9oH0wfLB9YH2wfNB9YH2AfPB84HyQfSB9IH0AfSB88H1gfRB80HxQfTB88H
0AfSB9MH0wfOB9IHzgfWBw==
</array>
    <array name="rate" type="float64" shape="1">
AAAAAAAAOUA=
</array>
    <expectedFeatures relative="0.001" absolute="1e-07">
      <expected name="total_bite">[5.0]</expected>
      <expected name="sd_IBF">[0.0060626761]</expected>
      <expected name="chews_seq">[5.0]</expected>
      <expected name="var_chews_du_perSeq">[1.17072]</expected>
      <expected name="var_chewRate_perSeq">[0.077265608]</expected>
      <expected name="total_swallow">[8.0]</expected>
      <expected name="total_pause_du">[13.59]</expected>
      <expected name="var_pause_du">[1.75003864]</expected>
      <expected name="total_mean_crossings">[155.0]</expected>
      <expected name="avg_waveform_length">[130.332808]</expected>
      <expected name="var_mean_crossings">[56.0]</expected>
      <expected name="var_waveform_length">[641.290663]</expected>
      <expected name="avg_biteRate_Teating">[0.111706881]</expected>
      <expected name="avg_biteRate_Tmeal">[0.0856898029]</expected>
      <expected name="avg_IBF">[0.0826647643]</expected>
      <expected name="var_IBF">[3.67560415e-05]</expected>
      <expected name="total_chews">[48.0]</expected>
      <expected name="total_chews_du">[34.16]</expected>
      <expected name="chewRate_Tchewing">[1.40515222]</expected>
      <expected name="avg_chewRate_Teating">[1.07238606]</expected>
      <expected name="avg_chewRate_Tmeal">[0.822622108]</expected>
      <expected name="avg_chews_perSeq">[9.6]</expected>
      <expected name="sd_chews_perSeq">[1.67332005]</expected>
      <expected name="var_chews_perSeq">[2.8]</expected>
      <expected name="avg_chews_du_perSeq">[6.832]</expected>
      <expected name="sd_chews_du_perSeq">[1.08199815]</expected>
      <expected name="avg_chewRate_perSeq">[1.42723979]</expected>
      <expected name="sd_chewRate_perSeq">[0.277966919]</expected>
      <expected name="avg_swlRate_Teating">[0.17873101]</expected>
      <expected name="avg_swlRate_Tmeal">[0.137103685]</expected>
      <expected name="avg_ISF">[0.479196606]</expected>
      <expected name="sd_ISF">[0.48729934]</expected>
      <expected name="var_ISF">[0.237460647]</expected>
      <expected name="avg_swl_bite">[1.75]</expected>
      <expected name="sd_swl_bite">[0.5]</expected>
      <expected name="var_swl_bite">[0.25]</expected>
      <expected name="avg_pause_du">[1.1325]</expected>
      <expected name="sd_pause_du">[1.32289026]</expected>
      <expected name="total_crossing_du">[1.09045709]</expected>
      <expected name="total_entropy">[18.5213684]</expected>
      <expected name="total_waveform_length">[651.664038]</expected>
      <expected name="total_amplitude">[6.45044379]</expected>
      <expected name="total_period">[3.62]</expected>
      <expected name="total_power">[13.4492106]</expected>
      <expected name="avg_mean_crossings">[31.0]</expected>
      <expected name="avg_crossing_du">[0.218091417]</expected>
      <expected name="avg_entropy">[3.70427368]</expected>
      <expected name="avg_amplitude">[1.29008876]</expected>
      <expected name="avg_period">[0.724]</expected>
      <expected name="avg_power">[2.68984212]</expected>
      <expected name="avg_max_frequency">[1.42703332]</expected>
      <expected name="var_crossing_du">[0.00138838876]</expected>
      <expected name="var_entropy">[0.0122989076]</expected>
      <expected name="var_amplitude">[0.0445922964]</expected>
      <expected name="var_period">[0.02768]</expected>
      <expected name="var_power">[0.856348924]</expected>
      <expected name="var_max_frequency">[0.0762905263]</expected>
    </expectedFeatures>
    <expectedScores relative="0.001" absolute="0.01">
      <expected name="mass">[50.8679584]</expected>
      <expected name="mass_low">[31.6130766]</expected>
      <expected name="mass_high">[97.3334479]</expected>
      <expected name="mass_for_sums">[60.7529773]</expected>
      <expected name="energy">[38.6578275]</expected>
      <expected name="energy_low">[17.9898172]</expected>
      <expected name="energy_high">[122.899103]</expected>
      <expected name="energy_for_sums">[55.4135179]</expected>
    </expectedScores>
    <expectedResults relative="0.001" absolute="0.05">
      <expected name="status">["ok"]</expected>
      <expected name="mass">[50.87]</expected>
      <expected name="mass_low">[31.61]</expected>
      <expected name="mass_high">[97.33]</expected>
      <expected name="mass_for_sums">[60.75]</expected>
      <expected name="energy">[38.66]</expected>
      <expected name="energy_low">[17.99]</expected>
      <expected name="energy_high">[122.9]</expected>
      <expected name="energy_for_sums">[55.41]</expected>
      <expected name="unknown_labels">[[]]</expected>
    </expectedResults>
  </selfTest>
</mepat>

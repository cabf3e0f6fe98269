<?xml version='1.0' encoding='UTF-8'?>
<mepat format="1.1" test="gum" method="default" uid="c35a3ed4-70b5-5bfd-b36c-e23a8a002911" created="2027-01-04">
  <about generated="true" personal="false" unproven="false">
    <title>Conformance: gum-default-reference</title>
    <intendedUse>not stated</intendedUse>
    <licence>not stated</licence>
    <citation>not stated</citation>
  </about>
  <foodOrSensor>
    <fact name="brand">not stated</fact>
    <fact name="colours">not stated</fact>
    <fact name="size">not stated</fact>
    <fact name="lot">not stated</fact>
  </foodOrSensor>
  <settings>
    <procedure>
      <item>not stated</item>
    </procedure>
    <acquisition>
      <fact name="device">not stated</fact>
      <fact name="sides">1</fact>
      <fact name="dpi">150</fact>
    </acquisition>
    <population>
      <fact name="reference">not stated</fact>
      <fact name="eligibility">not stated</fact>
    </population>
  </settings>
  <characterization>
    <step name="gum.grid" version="1">
      <numbers name="sides">1</numbers>
      <numbers name="pixel_mm">0.2</numbers>
      <numbers name="margin_mm">0.4</numbers>
    </step>
    <step name="gum.outline" version="1">
      <numbers name="tint">4</numbers>
      <numbers name="lightness_share">0.7</numbers>
      <numbers name="thinnest_mm">3</numbers>
      <numbers name="smallest_mm2">100</numbers>
    </step>
    <step name="gum.colour" version="1">
      <numbers name="bins">100</numbers>
    </step>
    <step name="gum.tint" version="1">
      <numbers name="end_share">0.05</numbers>
    </step>
    <step name="gum.texture" version="1">
      <numbers name="levels">5</numbers>
    </step>
    <step name="gum.shape" version="1"/>
    <features>VpRn VpGn VpBn MpRn MpGn MpBn pale_light pale_red pale_yellow vivid_light vivid_red vivid_yellow</features>
  </characterization>
  <classifier>
    <stage name="mixing" sha256="5b94b4f25bad2922c5e6254a87cc552a2b4bd6ed499666e35e3d582d4dee159e">
      <inputs>VpRn VpGn VpBn MpRn MpGn MpBn</inputs>
      <outputs>mixing</outputs>
      <onnx>
CAg65QQKFwoIZmVhdHVyZXMKAmMwEgJ0MCIDU3ViChcKCGZlYXR1cmVzCgJjMRICdDEiA1N1YgoR
CgJ0MAoCdDESAnQyIgNNdWwKFAoCdDIKAmMyEgJ0MyIGTWF0TXVsChEKAnQzCgJjMxICdDQiA1N1
YgoOCgJ0NBICdDUiBFJlbHUKGgoIZmVhdHVyZXMKAmM0EgJ0NiIGTWF0TXVsChEKAnQ2CgJ0NRIC
dDciA0FkZAoRCgJ0NwoCYzUSAnQ4IgNBZGQKDQoCdDgSAnQ5IgNMb2cKFQoCdDkKAmM2EgZzY29y
ZXMiA011bBIFc3RhZ2UqPAgBCAYQC0ICYzBKMAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAMxk3MuN
kt0/RTaRb0040D/RZJLEJDXSPyo8CAEIBhALQgJjMUowAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
zGTcy42S3T9FNpFvTTjQP9FkksQkNdI/KjwIBggBEAtCAmMySjAAAAAAAAAAAAAAAAAAAAAAAAAA
AAAAAAAAAAAAAADwPwAAAAAAAPA/AAAAAAAA8D8qFAgBCAEQC0ICYzNKCO5Pop7YOCw/KjwIBggB
EAtCAmM0SjAAAAAAAADwPwAAAAAAAPA/AAAAAAAA8D8AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAq
FAgBCAEQC0ICYzVKCJXWJugLLhE+KhQIAQgBEAtCAmM2SggAAAAAAADgv1oeCghmZWF0dXJlcxIS
ChAICxIMCgYSBHJvd3MKAggGYhwKBnNjb3JlcxISChAICxIMCgYSBHJvd3MKAggBQgQKABAR
</onnx>
    </stage>
    <decision name="gum.percentile" version="1">
      <numbers name="strokes">20</numbers>
      <numbers name="percentiles">2.56167 2.68461 2.75775 2.81062 2.8524 2.88718 2.91711 2.9435 2.96719 2.98874 3.00856 3.02696 3.04417 3.06036 3.07567 3.09023 3.10413 3.11744 3.13023 3.14255 3.15446 3.166 3.17719 3.18808 3.19869 3.20905 3.21918 3.22909 3.23881 3.24835 3.25773 3.26696 3.27605 3.28502 3.29387 3.30262 3.31127 3.31984 3.32832 3.33674 3.3451 3.3534 3.36165 3.36986 3.37803 3.38617 3.39429 3.40239 3.41049 3.41857 3.42665 3.43475 3.44285 3.45097 3.45911 3.46728 3.47549 3.48374 3.49204 3.5004 3.50881 3.5173 3.52587 3.53452 3.54327 3.55212 3.56109 3.57018 3.57941 3.58879 3.59833 3.60805 3.61796 3.62809 3.63845 3.64906 3.65995 3.67114 3.68268 3.69459 3.70691 3.7197 3.73301 3.74691 3.76147 3.77678 3.79297 3.81018 3.82858 3.8484 3.86995 3.89364 3.92003 3.94996 3.98474 4.02652 4.07939 4.15253 4.27547</numbers>
    </decision>
    <domain name="gum.same_gum" version="1">
      <numbers name="red">-4.67 110.51</numbers>
      <numbers name="yellow">-1.89 29.69</numbers>
      <numbers name="reach">6</numbers>
      <numbers name="widening">0.3</numbers>
      <numbers name="usual">63.79 38.27 9.88</numbers>
      <numbers name="light_slopes">-0.682 -0.187</numbers>
      <numbers name="light_reach">7</numbers>
      <numbers name="area_mm2"></numbers>
    </domain>
  </classifier>
  <operator>
    <fact name="name">not stated</fact>
    <fact name="institution">not stated</fact>
    <fact name="software">Python 3.11.7, mepat 0.2.0, numpy 2.4.6, scipy 1.17.1, scikit-learn 1.9.1, opencv-python-headless 5.1.0.95, onnxruntime 1.32.0</fact>
  </operator>
  <performance>
    <scheme>A reference range at 20 strokes. Healthy volunteers were held out in 10 folds. One stroke count cannot show how often it finds a person who chews half as well; specimens at half the strokes would.</scheme>
    <count name="people" value="12"/>
    <count name="specimens" value="12"/>
    <figure name="answered" value="1" low="1" high="1"/>
    <figure name="not_normal" value="0.0833333" low="0" high="0.25"/>
    <baseline name="hue_variance_z_score">
      <figure name="not_normal" value="0.0833333" low="0" high="0.25"/>
    </baseline>
    <proof p="0.003174">The range held 11 of 12 healthy people who were left out of it (sign test against half, one-sided p = 0.0032). That does not show that it finds poor chewers.</proof>
  </performance>
  <selfTest>
    <array name="strokes" type="int64" shape="">
FAAAAAAAAAA=
</array>
    <array name="pixels_a" type="uint8" shape="59 59 3">
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4g3XmI3XmI4Y6Z4Y6Z3XmI1Vdr0Ulf0Ulf1Vdr4Y6ZHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4g4Y6Z2WZ51Vdr1Vdr1Vdr1Vdr1Vdr1Vdr1Vdr0Ulf0Ulf0Ulf1Vdr4Y6Z3XmI1Vdr
2WZ54Y6Z5aitHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4g3XmI2WZ51Vdr0Ulf0Ulf0Ulf0Ulf0Ulf0Ulf0Ulf0Ulf0Ulf0Ulf1Vdr2WZ55ait
2WZ51Vdr3XmI5ait6sbD6sbD5ait5aitHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4g3XmI1Vdr1Vdr0Ulf0Ulf0Ulf0Ulf0Ulf0Ulf0Ulf0Ulf0Ulf0Ulf0Ulf1Vdr2WZ5
4Y6Z5ait1Vdr1Vdr4Y6Z6sbD6sbD6sbD6sbD6sbD6sbD6sbDHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4g2WZ52WZ51Vdr1Vdr0Ulf0Ulf0Ulf0Ulf0Ulf0Ulf0Ulf1Vdr1Vdr1Vdr2WZ5
3XmI4Y6Z5ait4Y6Z1Vdr1Vdr5ait6sbD6sbD6sbD6sbD6sbD6sbD6sbD6sbD5aitHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4g2WZ53XmI4Y6Z4Y6Z3XmI1Vdr0Ulf0Ulf0Ulf0Ulf0Ulf1Vdr1Vdr3XmI4Y6Z
5ait5ait5ait6sbD5ait3XmI1Vdr2WZ55ait6sbD6sbD6sbD6sbD6sbD6sbD5ait4Y6Z3XmI3XmI
3XmIHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4g4Y6Z5ait5ait5ait3XmI1Vdr1Vdr0Ulf0Ulf0Ulf0Ulf1Vdr2WZ54Y6Z
5ait6sbD6sbD6sbD6sbD6sbD5ait2WZ50Ulf2WZ55ait6sbD6sbD6sbD6sbD5ait4Y6Z3XmI3XmI
4Y6Z4Y6Z4Y6Z4Y6ZHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4g6sbD6sbD5ait5ait3XmI2WZ51Vdr1Vdr0Ulf1Vdr1Vdr3XmI
5ait6sbD6sbD6sbD6sbD6sbD6sbD6sbD5ait1Vdr0Ulf2WZ55ait6sbD6sbD6sbD5ait3XmI2WZ5
3XmI4Y6Z4Y6Z3XmI2WZ51Vdr1VdrHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g6sbD6sbD6sbD6sbD5ait5ait5ait4Y6Z3XmI2WZ53XmI
4Y6Z5ait6sbD6sbD6sbD6sbD6sbD6sbD6sbD6sbD4Y6Z1Vdr1Vdr3XmI5ait6sbD6sbD6sbD4Y6Z
1Vdr2WZ54Y6Z4Y6Z2WZ51Vdr1Vdr0Ulf0Ulf0UlfHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g6sbD6sbD6sbD6sbD6sbD6sbD6sbD6sbD6sbD5ait
5ait5ait6sbD6sbD6sbD6sbD6sbD6sbD5ait4Y6Z4Y6Z5ait3XmI1Vdr1Vdr3XmI5ait6sbD6sbD
5ait3XmI1Vdr3XmI4Y6Z3XmI1Vdr1Vdr1Vdr1Vdr2WZ52WZ53XmIHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g6sbD6sbD6sbD6sbD6sbD5ait5ait5ait
6sbD6sbD6sbD6sbD6sbD6sbD6sbD6sbD6sbD5ait4Y6Z1Vdr1Vdr1Vdr1Vdr0Ulf1Vdr4Y6Z6sbD
6sbD6sbD5ait2WZ51Vdr4Y6Z3XmI2WZ51Vdr1Vdr3XmI4Y6Z5ait5ait5aitHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g5ait6sbD6sbD6sbD6sbD5ait3XmI
3XmI3XmI4Y6Z5ait5ait5ait5ait6sbD6sbD6sbD6sbD5ait3XmI1Vdr0Ulf0Ulf0Ulf0Ulf1Vdr
5ait6sbD6sbD6sbD5ait2WZ52WZ54Y6Z3XmI2WZ51Vdr3XmI5ait6sbD6sbD6sbD6sbD6sbDHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g2WZ55ait6sbD6sbD5ait
3XmI1Vdr1Vdr2WZ53XmI3XmI3XmI3XmI4Y6Z4Y6Z5ait6sbD6sbD5ait2WZ50Ulf0Ulf0Ulf0Ulf
1Vdr3XmI5ait6sbD6sbD5ait3XmI1Vdr3XmI4Y6Z2WZ52WZ52WZ55ait6sbD6sbD6sbD6sbD6sbD
6sbD6sbDHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g0Ulf1Vdr3XmI5ait
6sbD5ait2WZ50Ulf2WZ55ait5ait2WZ52WZ52WZ52WZ52WZ53XmI5ait5ait3XmI1Vdr0Ulf0Ulf
0Ulf0Ulf2WZ55ait6sbD5ait4Y6Z3XmI2WZ53XmI4Y6Z3XmI2WZ52WZ54Y6Z6sbD6sbD6sbD6sbD
6sbD6sbD6sbD5aitHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g1Vdr1Vdr
3XmI5ait6sbD5ait1Vdr0Ulf1Vdr5ait5ait2WZ51Vdr1Vdr1Vdr2WZ52WZ52WZ52WZ51Vdr0Ulf
0Ulf0Ulf0Ulf1Vdr3XmI5ait4Y6Z3XmI2WZ52WZ53XmI3XmI3XmI2WZ52WZ53XmI5ait6sbD6sbD
6sbD6sbD6sbD6sbD6sbD4Y6ZHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
2WZ51Vdr3XmI5ait6sbD5ait2WZ50Ulf1Vdr2WZ54Y6Z4Y6Z3XmI2WZ51Vdr1Vdr2WZ52WZ51Vdr
0Ulf0Ulf1Vdr1Vdr1Vdr2WZ53XmI3XmI2WZ52WZ53XmI3XmI3XmI2WZ53XmI3XmI3XmI5ait6sbD
6sbD6sbD6sbD6sbD6sbD6sbD5ait3XmI1VdrHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4g2WZ51Vdr3XmI5ait6sbD5ait3XmI1Vdr0Ulf1Vdr1Vdr1Vdr2WZ53XmI1Vdr1Vdr1Vdr
3XmI2WZ52WZ52WZ52WZ52WZ52WZ52WZ52WZ53XmI3XmI3XmI3XmI3XmI3XmI4Y6Z4Y6Z5ait5ait
6sbD6sbD6sbD6sbD6sbD6sbD6sbD6sbD5ait2WZ53XmIHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4g3XmI1Vdr4Y6Z6sbD6sbD6sbD5ait1Vdr0Ulf0Ulf1Vdr2WZ52WZ52WZ52WZ5
1Vdr0Ulf1Vdr2WZ52WZ52WZ51Vdr1Vdr2WZ52WZ52WZ53XmI3XmI4Y6Z4Y6Z4Y6Z5ait5ait5ait
5ait4Y6Z4Y6Z4Y6Z4Y6Z4Y6Z5ait6sbD6sbD5ait4Y6Z3XmI5aitHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4g3XmI1Vdr4Y6Z6sbD6sbD6sbD5ait3XmI1Vdr1Vdr3XmI4Y6Z3XmI
3XmI2WZ51Vdr0Ulf0Ulf0Ulf1Vdr1Vdr1Vdr2WZ53XmI3XmI3XmI4Y6Z4Y6Z3XmI2WZ52WZ52WZ5
2WZ52WZ51Vdr1Vdr1Vdr1Vdr1Vdr1Vdr3XmI5ait6sbD5ait3XmI4Y6Z6sbDHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g2WZ51Vdr4Y6Z6sbD6sbD6sbD6sbD4Y6Z2WZ53XmI4Y6Z
4Y6Z4Y6Z4Y6Z3XmI2WZ51Vdr0Ulf1Vdr1Vdr2WZ52WZ53XmI3XmI4Y6Z4Y6Z3XmI2WZ51Vdr0Ulf
0Ulf0Ulf0Ulf0Ulf0Ulf1Vdr1Vdr1Vdr2WZ53XmI5ait6sbD6sbD4Y6Z4Y6Z5ait5aitHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g2WZ51Vdr3XmI5ait6sbD6sbD6sbD5ait5ait
5ait4Y6Z5ait5ait5ait3XmI2WZ52WZ52WZ52WZ52WZ53XmI3XmI4Y6Z4Y6Z3XmI2WZ51Vdr0Ulf
0Ulf0Ulf0Ulf0Ulf1Vdr1Vdr1Vdr2WZ52WZ53XmI3XmI4Y6Z5ait6sbD5ait4Y6Z5ait6sbD5ait
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g2WZ50Ulf1Vdr3XmI5ait5ait6sbD
6sbD5ait4Y6Z4Y6Z3XmI2WZ54Y6Z4Y6Z3XmI2WZ52WZ53XmI3XmI4Y6Z4Y6Z3XmI2WZ51Vdr0Ulf
0Ulf0Ulf0Ulf0Ulf1Vdr1Vdr2WZ52WZ52WZ51Vdr1Vdr1Vdr1Vdr1Vdr3XmI5ait4Y6Z4Y6Z5ait
5ait5aitHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g2WZ50Ulf0Ulf1Vdr2WZ5
4Y6Z5ait6sbD4Y6Z4Y6Z3XmI1Vdr0Ulf1Vdr4Y6Z4Y6Z4Y6Z3XmI4Y6Z3XmI2WZ51Vdr1Vdr0Ulf
0Ulf0Ulf0Ulf0Ulf1Vdr1Vdr1Vdr1Vdr1Vdr1Vdr2WZ52WZ53XmI2WZ51Vdr0Ulf1Vdr4Y6Z4Y6Z
4Y6Z3XmI4Y6Z5aitHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g2WZ50Ulf0Ulf
0Ulf1Vdr1Vdr4Y6Z4Y6Z3XmI4Y6Z1Vdr0Ulf0Ulf0Ulf1Vdr2WZ52WZ52WZ51Vdr1Vdr1Vdr1Vdr
0Ulf0Ulf0Ulf0Ulf0Ulf0Ulf1Vdr1Vdr1Vdr1Vdr2WZ54Y6Z5ait5ait5ait4Y6Z1Vdr0Ulf1Vdr
3XmI3XmI3XmI1Vdr2WZ5HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g2WZ5
0Ulf1Vdr1Vdr1Vdr1Vdr1Vdr2WZ54Y6Z3XmI1Vdr1Vdr1Vdr1Vdr1Vdr1Vdr1Vdr1Vdr1Vdr1Vdr
1Vdr1Vdr1Vdr1Vdr1Vdr1Vdr1Vdr1Vdr1Vdr2WZ53XmI4Y6Z5ait6sbD6sbD6sbD6sbD4Y6Z1Vdr
0Ulf1Vdr3XmI4Y6Z3XmI2WZ51VdrHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4g2WZ53XmI4Y6Z4Y6Z2WZ52WZ54Y6Z4Y6Z2WZ51Vdr1Vdr1Vdr1Vdr1Vdr1Vdr1Vdr1Vdr
1Vdr2WZ52WZ53XmI4Y6Z4Y6Z4Y6Z4Y6Z3XmI4Y6Z4Y6Z5ait5ait6sbD6sbD6sbD6sbD6sbD5ait
2WZ51Vdr1Vdr2WZ53XmI4Y6Z5ait4Y6Z1VdrHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4g5ait5ait6sbD6sbD5ait5ait5ait3XmI1Vdr1Vdr1Vdr0Ulf0Ulf0Ulf1Vdr
1Vdr3XmI4Y6Z5ait5ait5ait5ait6sbD6sbD6sbD6sbD6sbD6sbD6sbD6sbD6sbD6sbD6sbD6sbD
5ait3XmI1Vdr0Ulf1Vdr2WZ54Y6Z4Y6Z5ait5aitHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4g6sbD6sbD6sbD6sbD5ait4Y6Z2WZ51Vdr1Vdr1Vdr0Ulf0Ulf
1Vdr3XmI4Y6Z5ait5ait5ait4Y6Z4Y6Z4Y6Z5ait5ait6sbD6sbD6sbD6sbD6sbD6sbD6sbD6sbD
6sbD5ait3XmI1Vdr0Ulf0Ulf1Vdr3XmI4Y6Z5ait5ait5aitHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g5ait6sbD6sbD5ait4Y6Z3XmI1Vdr1Vdr1Vdr0Ulf
0Ulf1Vdr4Y6Z5ait6sbD5ait4Y6Z2WZ51Vdr1Vdr1Vdr1Vdr3XmI5ait6sbD6sbD6sbD6sbD6sbD
6sbD6sbD5ait4Y6Z1Vdr0Ulf0Ulf1Vdr2WZ54Y6Z4Y6Z3XmI3XmIHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g5ait4Y6Z4Y6Z3XmI1Vdr1Vdr2WZ5
1Vdr0Ulf1Vdr3XmI5ait6sbD6sbD4Y6Z1Vdr1Vdr0Ulf0Ulf0Ulf1Vdr4Y6Z5ait6sbD6sbD5ait
5ait4Y6Z4Y6Z4Y6Z3XmI1Vdr0Ulf0Ulf0Ulf1Vdr3XmI4Y6Z4Y6Z1Vdr1VdrHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g3XmI3XmI4Y6Z2WZ51Vdr
2WZ51Vdr0Ulf0Ulf2WZ55ait6sbD6sbD5ait3XmI1Vdr0Ulf0Ulf0Ulf1Vdr2WZ54Y6Z5ait5ait
4Y6Z2WZ51Vdr1Vdr1Vdr1Vdr1Vdr0Ulf0Ulf0Ulf0Ulf1Vdr4Y6Z4Y6Z2WZ51VdrHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g3XmI3XmI
2WZ52WZ52WZ51Vdr0Ulf1Vdr3XmI5ait6sbD6sbD5ait3XmI1Vdr0Ulf0Ulf0Ulf0Ulf2WZ55ait
5ait4Y6Z2WZ51Vdr0Ulf0Ulf0Ulf0Ulf0Ulf0Ulf0Ulf0Ulf1Vdr3XmI4Y6Z4Y6Z1VdrHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
4Y6Z3XmI2WZ52WZ52WZ51Vdr1Vdr2WZ55ait6sbD6sbD6sbD5ait3XmI1Vdr0Ulf0Ulf0Ulf1Vdr
3XmI5ait5ait4Y6Z2WZ51Vdr0Ulf0Ulf0Ulf0Ulf0Ulf1Vdr1Vdr1Vdr1Vdr4Y6Z4Y6Z2WZ5HB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4g3XmI3XmI4Y6Z3XmI1Vdr2WZ54Y6Z6sbD6sbD6sbD6sbD5ait3XmI1Vdr0Ulf0Ulf
0Ulf1Vdr3XmI5ait6sbD5ait1Vdr0Ulf0Ulf0Ulf0Ulf0Ulf1Vdr2WZ53XmI2WZ54Y6Z4Y6Z3XmI
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4g4Y6Z5ait4Y6Z3XmI4Y6Z5ait6sbD6sbD6sbD6sbD5ait2WZ50Ulf
0Ulf0Ulf0Ulf0Ulf2WZ55ait6sbD4Y6Z1Vdr0Ulf0Ulf0Ulf0Ulf1Vdr2WZ55ait5ait5ait5ait
4Y6ZHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g6sbD5ait5ait6sbD6sbD6sbD6sbD6sbD5ait3XmI
1Vdr0Ulf0Ulf0Ulf0Ulf0Ulf2WZ55ait5ait3XmI1Vdr0Ulf0Ulf1Vdr1Vdr2WZ55ait6sbD6sbD
6sbD5aitHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g6sbD6sbD6sbD6sbD6sbD6sbD5ait
3XmI1Vdr0Ulf0Ulf0Ulf0Ulf0Ulf0Ulf1Vdr5ait5ait3XmI0Ulf0Ulf0Ulf1Vdr3XmI5ait5ait
5ait6sbD5aitHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g6sbD6sbD6sbD
5ait4Y6Z1Vdr0Ulf0Ulf0Ulf0Ulf1Vdr1Vdr0Ulf1Vdr4Y6Z5ait2WZ50Ulf0Ulf1Vdr3XmI5ait
5ait4Y6Z4Y6ZHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
6sbD6sbD4Y6Z1Vdr0Ulf0Ulf0Ulf0Ulf0Ulf1Vdr1Vdr0Ulf2WZ55ait4Y6Z1Vdr0Ulf0Ulf1Vdr
3XmI5ait3XmIHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4g2WZ51Vdr0Ulf0Ulf0Ulf0Ulf0Ulf2WZ52WZ51Vdr2WZ55ait3XmI1Vdr0Ulf
0Ulf1Vdr3XmIHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g2WZ52WZ51Vdr0Ulf1Vdr3XmI2WZ51Vdr3XmI5ait2WZ5
0Ulf0Ulf0UlfHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g3XmI2WZ51VdrHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4gHB4g
HB4gHB4gHB4gHB4g
</array>
    <array name="size_a" type="int64" shape="2">
OwAAAAAAAAA7AAAAAAAAAA==
</array>
    <array name="mm_a" type="float64" shape="2">
LiRNqTj7M0AuJE2pOPszQA==
</array>
    <array name="mask_a" type="uint8" shape="59 59">
AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAP////////////8AAAAA
AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAD/////////////////////
////AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAD/////////////////////
//////////8AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAD/////////////////////
////////////////AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA////////////////////
/////////////////////wAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA////////////////////
//////////////////////////8AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAP//////////////////
//////////////////////////////8AAAAAAAAAAAAAAAAAAAAAAAAAAAAA////////////////
//////////////////////////////////8AAAAAAAAAAAAAAAAAAAAAAAAAAP//////////////
//////////////////////////////////////8AAAAAAAAAAAAAAAAAAAAAAAD/////////////
//////////////////////////////////////////8AAAAAAAAAAAAAAAAAAAAAAP//////////
/////////////////////////////////////////////wAAAAAAAAAAAAAAAAAAAAD/////////
/////////////////////////////////////////////////wAAAAAAAAAAAAAAAAAAAP//////
/////////////////////////////////////////////////////wAAAAAAAAAAAAAAAAD/////
////////////////////////////////////////////////////////AAAAAAAAAAAAAAAAAP//
//////////////////////////////////////////////////////////8AAAAAAAAAAAAAAAAA
//////////////////////////////////////////////////////////////8AAAAAAAAAAAAA
AAD//////////////////////////////////////////////////////////////wAAAAAAAAAA
AAAAAP//////////////////////////////////////////////////////////////AAAAAAAA
AAAAAAAA//////////////////////////////////////////////////////////////8AAAAA
AAAAAAAAAAD//////////////////////////////////////////////////////////////wAA
AAAAAAAAAAAAAP//////////////////////////////////////////////////////////////
AAAAAAAAAAAAAAAA////////////////////////////////////////////////////////////
//8AAAAAAAAAAAAAAAD/////////////////////////////////////////////////////////
/////wAAAAAAAAAAAAAAAP//////////////////////////////////////////////////////
//////8AAAAAAAAAAAAAAAAA////////////////////////////////////////////////////
/////////wAAAAAAAAAAAAAAAAAA////////////////////////////////////////////////
////////////AAAAAAAAAAAAAAAAAAD/////////////////////////////////////////////
/////////////wAAAAAAAAAAAAAAAAAAAAD/////////////////////////////////////////
////////////////AAAAAAAAAAAAAAAAAAAAAP//////////////////////////////////////
/////////////////wAAAAAAAAAAAAAAAAAAAAAAAP//////////////////////////////////
////////////////////AAAAAAAAAAAAAAAAAAAAAAAA////////////////////////////////
/////////////////////wAAAAAAAAAAAAAAAAAAAAAAAAAA////////////////////////////
//////////////////////8AAAAAAAAAAAAAAAAAAAAAAAAAAAD/////////////////////////
////////////////////////AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAD/////////////////////
/////////////////////////wAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAD/////////////////
//////////////////////////8AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAD/////////////
////////////////////////////AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAD/////////
/////////////////////////////wAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA////
/////////////////////////////wAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
/////////////////////////////wAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
AAAAAP///////////////////////wAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
AAAAAAAAAAD//////////////////wAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
AAAAAAAAAAAAAAAAAAAA////AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
AAAAAA==
</array>
    <expectedFeatures relative="0.001" absolute="1e-07">
      <expected name="VpRn">[0.00389080883]</expected>
      <expected name="VpGn">[0.00176451687]</expected>
      <expected name="VpBn">[0.000416825355]</expected>
      <expected name="MpRn">[0.464213447]</expected>
      <expected name="MpGn">[0.253096726]</expected>
      <expected name="MpBn">[0.282689828]</expected>
      <expected name="pale_light">[82.4225445]</expected>
      <expected name="pale_red">[12.4541962]</expected>
      <expected name="pale_yellow">[6.21992562]</expected>
      <expected name="vivid_light">[51.0548447]</expected>
      <expected name="vivid_red">[54.7858897]</expected>
      <expected name="vivid_yellow">[16.8678397]</expected>
    </expectedFeatures>
    <expectedScores relative="0.001" absolute="0.01">
      <expected name="mixing">[2.5520211]</expected>
    </expectedScores>
    <expectedResults relative="0.001" absolute="0.02">
      <expected name="status">["ok"]</expected>
      <expected name="specimen">[1]</expected>
      <expected name="specimens">[1]</expected>
      <expected name="sides">[1]</expected>
      <expected name="corrected">[true]</expected>
      <expected name="camera">[false]</expected>
      <expected name="strokes">[20]</expected>
      <expected name="equivalent_strokes">[null]</expected>
      <expected name="equivalent_strokes_low">[null]</expected>
      <expected name="equivalent_strokes_high">[null]</expected>
      <expected name="stroke_class">[null]</expected>
      <expected name="range">[null]</expected>
      <expected name="efficiency">[null]</expected>
      <expected name="efficiency_low">[null]</expected>
      <expected name="efficiency_high">[null]</expected>
      <expected name="efficiency_bound">[null]</expected>
      <expected name="healthy_low">[null]</expected>
      <expected name="healthy_high">[null]</expected>
      <expected name="verdict">["below"]</expected>
      <expected name="tag">[null]</expected>
      <expected name="tags">[null]</expected>
      <expected name="percentile">[1.0]</expected>
      <expected name="hue_variance">[0.002972]</expected>
      <expected name="root_hue_variance">[0.0545]</expected>
      <expected name="doubts">[[]]</expected>
      <expected name="domain">[{"features": {"pale_red": [-4.67], "vivid_red": [110.51], "pale_yellow": [-1.89], "vivid_yellow": [29.69], "pale_light": [95.27607], "vivid_light": [10.817849999999986]}, "code": null}, {"features": {"pale_light": [100000.0]}, "code": null}, {"features": {"pale_light": [100000.0], "vivid_light": [100000.0]}, "code": "another-brightness"}, {"features": {"pale_light": [-100000.0]}, "code": null}, {"features": {"pale_light": [-100000.0], "vivid_light": [-100000.0]}, "code": "another-brightness"}, {"features": {"vivid_yellow": [100000.0]}, "code": "another-gum"}, {"features": {"pale_red": [149.352827]}, "code": null}, {"features": {"pale_red": [152.464399]}, "code": "another-gum"}, {"features": {"pale_red": [-15.1899585]}, "code": null}, {"features": {"pale_red": [-15.4024829]}, "code": "another-gum"}, {"features": {"vivid_red": [166.995107]}, "code": null}, {"features": {"vivid_red": [168.136221]}, "code": "another-gum"}, {"features": {"vivid_red": [36.1451929]}, "code": null}, {"features": {"vivid_red": [34.6428735]}, "code": "another-gum"}, {"features": {"pale_yellow": [6.84319702]}, "code": null}, {"features": {"pale_yellow": [7.01962524]}, "code": "another-gum"}, {"features": {"pale_yellow": [-11.5597815]}, "code": null}, {"features": {"pale_yellow": [-11.7551306]}, "code": "another-gum"}, {"features": {"vivid_yellow": [75.4497046]}, "code": null}, {"features": {"vivid_yellow": [76.3741431]}, "code": "another-gum"}, {"features": {"vivid_yellow": [-10.6737695]}, "code": null}, {"features": {"vivid_yellow": [-11.4891992]}, "code": "another-gum"}, {"features": {"pale_light": [100000.0], "vivid_light": [39.9969882]}, "code": null}, {"features": {"pale_light": [100000.0], "vivid_light": [40.5864657]}, "code": "another-brightness"}, {"features": {"pale_light": [-100000.0], "vivid_light": [-18.3612882]}, "code": null}, {"features": {"pale_light": [-100000.0], "vivid_light": [-18.9507657]}, "code": "another-brightness"}]</expected>
    </expectedResults>
  </selfTest>
</mepat>

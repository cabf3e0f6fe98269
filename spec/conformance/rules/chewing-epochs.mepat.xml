<?xml version='1.0' encoding='UTF-8'?>
<mepat format="1.0" test="chewing" method="paper" uid="73780315-1c5a-54ac-977a-1aafe49ddda9" created="2027-01-04">
  <about generated="true" personal="false" unproven="false">
    <title>Conformance: chewing-paper</title>
    <intendedUse>not stated</intendedUse>
    <licence>not stated</licence>
    <citation>not stated</citation>
  </about>
  <foodOrSensor>
    <fact name="sensor">not stated</fact>
    <fact name="placement">not stated</fact>
    <fact name="rate">not stated</fact>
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
    <step name="chewing.usable" version="1">
      <numbers name="slowest_rate">15</numbers>
      <numbers name="shortest">30</numbers>
      <numbers name="flat">5</numbers>
      <numbers name="clip_window">2</numbers>
      <numbers name="clip_share">0.15</numbers>
    </step>
    <step name="chewing.resample" version="1">
      <numbers name="rate">100</numbers>
    </step>
    <step name="chewing.epochs" version="1">
      <numbers name="seconds">30</numbers>
      <numbers name="lag">1</numbers>
      <numbers name="band">1.25 2.5</numbers>
      <numbers name="order">4</numbers>
      <numbers name="settling">10</numbers>
      <numbers name="bins">32</numbers>
    </step>
    <step name="chewing.chews" version="1">
      <numbers name="band">0.04 0.5</numbers>
      <numbers name="periods">0.35 1.8</numbers>
      <numbers name="octave_cost">0.03</numbers>
      <numbers name="cycle_band">0.18 0.5</numbers>
      <numbers name="apart">0.55</numbers>
      <numbers name="reach">0</numbers>
    </step>
    <step name="chewing.episodes" version="1">
      <numbers name="apart">300</numbers>
    </step>
    <features>f173_b1 f173 f173_a1 f86_b1 f86 f86_a1 f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 f13 f14 f15 f16 f17 f18 f19 f20 f21 f22 f23 f24 f25 f26 f27 f28 f29 f30 f31 f32 f33 f34 f35 f36 f37 f38 f39 f40 f41 f42 f43 f44 f45 f46 f47 f48 f49 f50 f51 f52 f53 f54 f55 f56 f57 f58 f59 f60 f61 f62 f63 f64 f65 f66 f67 f68 f69 f70 f71 f72 f73 f74 f75 f76 f77 f78 f79 f80 f81 f82 f83 f84 f85 f87 f88 f89 f90 f91 f92 f93 f94 f95 f96 f97 f98 f99 f100 f101 f102 f103 f104 f105 f106 f107 f108 f109 f110 f111 f112 f113 f114 f115 f116 f117 f118 f119 f120 f121 f122 f123 f124 f125 f126 f127 f128 f129 f130 f131 f132 f133 f134 f135 f136 f137 f138 f139 f140 f141 f142 f143 f144 f145 f146 f147 f148 f149 f150 f151 f152 f153 f154 f155 f156 f157 f158 f159 f160 f161 f162 f163 f164 f165 f166 f167 f168 f169 f170 f171 f172 f174 f175 f176 f177 f178 f179 f180 f181 f182 f183 f184 f185 f186 f187 f188 f189 f190 f191 f192 f193 f194 f195 f196 f197 f198 f199 f200 f201 f202 f203 f204 f205 f206 f207 f208 f209 f210 f211 f212 f213 f214 f215 f216 f217 f218 f219 f220 f221 f222 f223 f224 f225 f226 f227 f228 f229 f230 f231 f232 f233 f234 f235 f236 f237 f238 f239 f240 f241 f242 f243 f244 f245 f246 f247 f248 f249 f250</features>
  </characterization>
  <classifier>
    <stage name="svm" sha256="ed703f3eefb1c5204a8f9940fa1917d3d2530bf60838176a66817768ba6adc6e">
      <inputs>f173_b1 f173 f173_a1 f86_b1 f86 f86_a1</inputs>
      <outputs>margin</outputs>
      <onnx>
CAg6zAEKGgoIZmVhdHVyZXMKAmMwEgJ0MCIGTWF0TXVsChUKAnQwCgJjMRIGc2NvcmVzIgNBZGQS
BXN0YWdlKjwIBggBEAtCAmMwSjAHLP9myXkAQHQpyS250fk/QA9iZqaj2j9LvtR3OGa0vyIVocCf
uaw/DzqDRkcb2L8qFAgBCAEQC0ICYzFKCKaDiwr7aClAWh4KCGZlYXR1cmVzEhIKEAgLEgwKBhIE
cm93cwoCCAZiHAoGc2NvcmVzEhIKEAgLEgwKBhIEcm93cwoCCAFCBAoAEBE=
</onnx>
    </stage>
    <decision name="chewing.margin" version="1">
      <numbers name="threshold">0</numbers>
    </decision>
  </classifier>
  <operator>
    <fact name="name">not stated</fact>
    <fact name="institution">not stated</fact>
    <fact name="software">Python 3.11.7, mepat 0.1.0, numpy 2.4.6, scipy 1.17.1, scikit-learn 1.9.1, opencv-python-headless 5.1.0.95, onnxruntime 1.32.0</fact>
  </operator>
  <performance>
    <scheme>One person left out at a time; every fit and choice is made inside the fold.</scheme>
    <count name="people" value="5"/>
    <count name="recordings" value="5"/>
    <count name="epochs" value="420"/>
    <count name="bouts" value="65"/>
    <figure name="balanced_accuracy" value="0.821194" low="0.802149" high="0.844658"/>
    <figure name="f1" value="0.762195" low="0.732707" high="0.797583"/>
    <figure name="sensitivity" value="0.844595" low="0.796053" high="0.905109"/>
    <figure name="specificity" value="0.797794" low="0.741961" high="0.856698"/>
    <figure name="count_error" value="0.225556" low="0.0939569" high="0.385012"/>
    <figure name="count_bias" value="0.204503" low="0.0446886" high="0.377599"/>
    <figure name="edge_error_seconds" value="79.42" low="70.11" high="92.71"/>
    <figure name="balanced_accuracy_30s" value="0.899495" low="0.857864" high="0.954167"/>
    <figure name="paper_accuracy_30s" value="0.881609" low="0.83426" high="0.949425"/>
    <baseline name="best_constant">
      <figure name="balanced_accuracy" value="0.5" low="0.5" high="0.5"/>
      <figure name="f1" value="0" low="0" high="0"/>
      <figure name="sensitivity" value="0" low="0" high="0"/>
      <figure name="specificity" value="1" low="1" high="1"/>
      <figure name="count_error" value="0.280074" low="0.117753" high="0.505202"/>
      <figure name="count_bias" value="0.0790756" low="-0.204742" high="0.402488"/>
      <figure name="balanced_accuracy_30s" value="0.5" low="0.5" high="0.5"/>
      <figure name="paper_accuracy_30s" value="0" low="0" high="0"/>
    </baseline>
    <confusion>
      <answers>
        <item>not chewing</item>
        <item>chewing</item>
      </answers>
      <row name="not chewing">217 55</row>
      <row name="chewing">23 125</row>
    </confusion>
    <proof p="0.03125">It beats the best constant answer (sign-flip test on 5 people, one-sided p = 0.031).</proof>
  </performance>
  <selfTest>
    <array name="signal" type="float32" shape="620">
Ppb5RE5D+kQw4/lEvIb6RJ/a+US2tflELnT6RJm8+kSTYfpELTb6RKT0+UQQzPlEPJT5RF84+kSC
JPlErQr6RFhv+kSUkvpEWff5REzy+USPVvlER4z5RDON+USv7flE5cT5RKOk+US85PlEghz6RBME
+kS40/lEWW76RAj6+UQlTvlEFmr5RKCy+kSDcflEysr5RHBz+USZwflEr835RMTF+USHNPpEQEP6
RC5P+kQiPPpEs0T6RAud+USp+/lE6uj4RPMX+kR6D/pEh675RAD9+URdTfpESgP6RJ8V+kTPh/pE
4DP6RJzJ+USwM/pEZpT5RO7bBUWnWPxERl3gRCbn3ES8V/FECmz4RO0W+EQMqv1EbgAGRR5mCkXz
af1ETNfvRMSm7ESj++5E43L2RLye+0QZz/lEaHT7REadBUWGeQhFYWr8RIrz6kSnteREtc7qRBsQ
+ES7vPhEjOjtRDjS/UTR9AdFU/0JRUUT/UQs9+FEnCfoRBm0/US+zfpE1Kf0RGuCAUXEqAVFCboA
RVYy9USMfu9EhE7tRKnx8kR5B/1EzXD3RGMN/ERklQFF5VIFRfPUAEXXqfBE+GbvRMda60Q8kfVE
7HH3RPxK9kSGdwBFz1QIRYlxBEWyWfZEJo/uRIxQ7UTDv/RE3I/8RLsO90R0evVEIEEARag5BEX2
Cv9E6lTyRFn17EQFn/BENxb2RDFV+kSbP/lEoX/+RATPBUUmgAZFjKT+RNXV8ES6Ju5EctHsRL8q
9ET22/pENMj5RErN+0QkRgNF2H0ERQuW+0Q2D/RErWvwRPjR60SLRvBEhq/3RFVa+0Qz/vlEw5kB
RR+xA0XcpwJFLsD4RCSx8URK4OtEjknsRDlt9ETAuPlEhsH4RHdP90QpVv5EQ3gDRYTUBUV3Wv5E
qBfwRNo760QSye5EC2T4RGPi/ERiM/ZEmA/7RPOxA0XNtwVF9AICRaGC9USy/etEWFLqRPqH7kTS
m/dE3MP9RJDc+kTvYPxEPlECRaLrBEUdeQRFSz/7RF0h8US+y+1EUqfwRDl1+USlUPtE4W71RPxo
/kQB2wRFlhIDRbm590Rl1vBE083tRFIc8ETOsfRESqP4RHLS+UShYQBFX5IERVJMBUXewABFqwz4
RJnZ70SPdepE9F/tRB/a9URa5/lEvz/4RFHx+0SQLwNFp/YGReJkAUU5LvREm7rvRJiz7EQk2vBE
Xcn6RN9q+0SX6/RECfv/RNKtB0VRZQVFtBj3RAUS7UR6wetE7qrwRB2b+kQDv/pE4lj6RL2Y+UTh
EvpEiW35RB7J+UQdFPpE78r5RK5C+kT5mflEjMr5RE85+UQVEfpEPdX6RF1O+kS85vlERon5RJ90
+kR43flEItv5RI5E+kTZjvlESH76RBQZ+kTbJPpEGxT6RCZy+kRd7/lEw036RDGe+UTLBflEIfb5
RLRB+kSt4vlE0lz6RFim+UQld/lEptj5RMBs+kQsB/pERN/5RIxQ+UTDOvlECib6RKuP+URrfPlE
F7H6RKuP+kR3hfpEd035RIvl+UQIPvpEKMr5RKud+UQ9CfpEEwr6RIZl+kTa+vlE1n/5RH2k+UTl
NfpEw1P6RP6s+kTBZvlEeWD6RI1z+kSEK/lEzHr6REMD+kTQafpEuGf6RKJ++kSGMPpEH3H6RPBK
+kTR7vlEn1L6RBBX+UT6yvlEQ6r5RBhB+kSiYPpEZTP6RMc7+URGtvlEFKD6RCB2+UTV+PlEDRT6
RCGq+kSIOPpEM9D5RKPU+USwXfpEmGb6REKW+UTV7PlEPHv6RC7i+USS6flEa835RGd1+USq7PlE
PEn6RBWu+UTI4vlEN/n5RJvq+kS62PlERLL6RELA+UR6L/pEiB36RIvP+UT5kvlEYzH6RG0X+kRh
z/lEFpr6ROV3+kSpn/lEARX6RCtA+kTAkvpEpZv5RPPj+UQOJflEUCT6RDjX+UQFI/lEuub5RFmZ
+kRT5/pEKWD5RCfS+kSyyPlEOPj5RK3Y+URF1PlEw4X5RG4R+kSf1vlECyj6RG3L+USZjflEss35
RMtE+UTMHvpEOv/5RKwc+kQnYPpE6Bn6RKxn+USqdvlEag/6RMZM+kTsd/pER7j5RBaX+kS2yPlE
yoX5RLc9+kSSq/lEO+n6RGa0+UT2QPpEeUv6RB8e+kSjWvlE3bT5RCwU+kTGNfpE0Pf5RNtU+kTL
fflEQ/D5RFgb+kS/0vlE5yv6RMY3+kTT4PlENyH6RLIq+kRLgvlEt875RExy+kRL4vlE1Br6RLAP
+kSQ8flEsn75RNEU+kT6kPlEPvf4RCNC+URTMPpEu6r5RNVa+kSJePlEcc/5ROCB+US66vpECjb5
ROc/+kTF6/lEjYX6RKg8+kRUm/lEbt76RLN4+kSKYflEsqL5RA92+kQhuPlEkxb6RG2q+USIOvpE
M9X5RIs4+kSRP/pEHhn6RH4C+kRCvvlEqTz6RLKi+kQAM/lEtSX6RGLh+UQsEPpEhHL6RKCl+UQI
BfpEvdD5ROTD+UTCN/lE2fr5RKKB+URx+PlEaS36RFEm+kTu4vlEE3L5RNCi+URna/lEvcj5RAIl
+UQa1/lE++75RB5U+kS1OfpETG36RC2F+kTPm/lEpwL6RBg5+kQN2flE2jX6RBNK+kQm2vlEs5b5
RBf5+UTG1flEPKT5RI9Q+kRB1vlErvT5RIme+URFLfpEq3H5RPa1+UTHxvlEkr35RMLO+URC//lE
8Nn5RGEP+kQPK/pE7Cf6RN2y+kT+N/lEFWv6RLI9+kSxZvlEJtr5RAMm+kSDh/pEguD5RJCc+kRt
7vlEZnP6RJgE+kSk1/lEpDH6RDu5+US9AfpEmJn5RG8R+kQ2uvlEJLL5RK5Q+kQAgPlEeWj5RO/3
+URpBvpERL75RI/G+kT+sflEL3z6RNI8+kRAVPpEhwH7RNXY+UTIkflE5PL5RA+N+kQVYPpE7Y/6
RAWO+kQm4/lEj0r6RA+A+kQbHvpEpgL6RLba+UQTpvlEibL6RNW5+USZ2flEl6T6REpg+kQxKvpE
fkv6RO72+USG/PlEq7X5RDeh+UQR1PlEFZv6RH8z+kSnFfpEu7r5RJyn+URHdvpE/a35RI5U+kSE
7flEcmL5RLfn+UQbcfpEfMP5RK+/+UTHGvpEbX36RIPt+UQCJPpE+cj5RCm8+kQI8PlEh2j6RAfm
+URSLvpEhS/6RG3q+US0//lEALX5RDZE+kSwAvpEuSD6RNUI+kSAJ/pEyEL6RJFG+kRk/vlEsEX6
RAnn+USkRfpE/aT5RE6p+UQejvpE1Tn6RCV8+UQ=
</array>
    <array name="rate" type="float64" shape="1">
AAAAAAAANEA=
</array>
    <array name="start" type="float64" shape="1">
AAAAAAAAAAA=
</array>
    <array name="clock" type="float64" shape="0">
</array>
    <expectedFeatures relative="0.001" absolute="1e-07">
      <expected name="f173_b1">[-1.3053082, -1.3053082]</expected>
      <expected name="f173">[-1.3053082, -1.30503762]</expected>
      <expected name="f173_a1">[-1.30503762, -1.30503762]</expected>
      <expected name="f86_b1">[0.698113208, 0.698113208]</expected>
      <expected name="f86">[0.698113208, 0.867924528]</expected>
      <expected name="f86_a1">[0.867924528, 0.867924528]</expected>
      <expected name="f1">[12.3324913, 12.3322586]</expected>
      <expected name="f2">[2.98033805, 2.97624201]</expected>
      <expected name="f3">[18.7995315, 18.7994771]</expected>
      <expected name="f4">[6.39358544, 6.38616787]</expected>
      <expected name="f5">[42.1676673, 42.1676673]</expected>
      <expected name="f6">[0.461976595, 0.445919054]</expected>
      <expected name="f7">[3.4192335, 3.41929803]</expected>
      <expected name="f8">[1.92888504, 1.931089]</expected>
      <expected name="f9">[120.0, 119.0]</expected>
      <expected name="f10">[0.251764706, 0.251101695]</expected>
      <expected name="f11">[0.53, 0.53]</expected>
      <expected name="f12">[0.25, 0.25]</expected>
      <expected name="f13">[0.06, 0.06]</expected>
      <expected name="f14">[0.0636118357, 0.0618059278]</expected>
      <expected name="f15">[6.8488468, 6.83853429]</expected>
      <expected name="f16">[62.0, 61.0]</expected>
      <expected name="f17">[5.89990576, 5.8786699]</expected>
      <expected name="f18">[0.487377049, 0.492833333]</expected>
      <expected name="f19">[0.103209188, 0.100467104]</expected>
      <expected name="f20">[0.516666667, 0.512605042]</expected>
      <expected name="f21">[1.93548387, 1.95081967]</expected>
      <expected name="f22">[4.03419796, 4.03532916]</expected>
      <expected name="f23">[0.223482527, 0.223451431]</expected>
      <expected name="f24">[1.96666667, 1.96666667]</expected>
      <expected name="f25">[2.01707843, 2.01178193]</expected>
      <expected name="f26">[15.4060782, 15.4055276]</expected>
      <expected name="f27">[2.60523025, 2.60481585]</expected>
      <expected name="f28">[19.4416023, 19.4414992]</expected>
      <expected name="f29">[7.2648726, 7.25656031]</expected>
      <expected name="f30">[82.4320558, 82.4320558]</expected>
      <expected name="f31">[1.02348865, 1.00788878]</expected>
      <expected name="f32">[5.35061909, 5.3508103]</expected>
      <expected name="f33">[2.12062606, 2.12297934]</expected>
      <expected name="f34">[297.0, 294.0]</expected>
      <expected name="f35">[0.101047297, 0.101023891]</expected>
      <expected name="f36">[0.37, 0.46]</expected>
      <expected name="f37">[0.08, 0.08]</expected>
      <expected name="f38">[0.01, 0.01]</expected>
      <expected name="f39">[0.069174069, 0.0702188882]</expected>
      <expected name="f40">[7.91267476, 7.89597621]</expected>
      <expected name="f41">[170.0, 171.0]</expected>
      <expected name="f42">[7.24302149, 7.25575374]</expected>
      <expected name="f43">[0.17704142, 0.173470588]</expected>
      <expected name="f44">[0.0892082435, 0.0865975259]</expected>
      <expected name="f45">[0.572390572, 0.581632653]</expected>
      <expected name="f46">[1.74705882, 1.71929825]</expected>
      <expected name="f47">[5.69772693, 5.6982766]</expected>
      <expected name="f48">[0.271088972, 0.271162335]</expected>
      <expected name="f49">[1.96666667, 1.96666667]</expected>
      <expected name="f50">[1.98772631, 1.99083776]</expected>
      <expected name="f51">[0.800495179, 0.800508679]</expected>
      <expected name="f52">[1.14398259, 1.1425921]</expected>
      <expected name="f53">[0.966974391, 0.966976718]</expected>
      <expected name="f54">[0.880068487, 0.880054406]</expected>
      <expected name="f55">[0.511544531, 0.511544531]</expected>
      <expected name="f56">[0.451374419, 0.442428829]</expected>
      <expected name="f57">[0.639035118, 0.639024341]</expected>
      <expected name="f58">[0.909582823, 0.909612716]</expected>
      <expected name="f59">[0.404040404, 0.404761905]</expected>
      <expected name="f60">[2.49155309, 2.48556745]</expected>
      <expected name="f61">[1.43243243, 1.15217391]</expected>
      <expected name="f62">[3.125, 3.125]</expected>
      <expected name="f63">[6.0, 6.0]</expected>
      <expected name="f64">[0.919590776, 0.880189495]</expected>
      <expected name="f65">[0.865553938, 0.86607838]</expected>
      <expected name="f66">[0.364705882, 0.356725146]</expected>
      <expected name="f67">[0.814564166, 0.810208024]</expected>
      <expected name="f68">[2.75289844, 2.84101955]</expected>
      <expected name="f69">[1.15694676, 1.16016136]</expected>
      <expected name="f70">[0.902647059, 0.881320949]</expected>
      <expected name="f71">[1.10785272, 1.13466042]</expected>
      <expected name="f72">[0.708036382, 0.7081666]</expected>
      <expected name="f73">[0.824388115, 0.824050405]</expected>
      <expected name="f74">[1.0, 1.0]</expected>
      <expected name="f75">[1.01476668, 1.01052028]</expected>
      <expected name="f76">[1.24922676, 1.24920569]</expected>
      <expected name="f77">[0.874139176, 0.875202972]</expected>
      <expected name="f78">[1.03415355, 1.03415106]</expected>
      <expected name="f79">[1.1362752, 1.13629338]</expected>
      <expected name="f80">[1.95486402, 1.95486402]</expected>
      <expected name="f81">[2.21545564, 2.26025054]</expected>
      <expected name="f82">[1.56485923, 1.56488562]</expected>
      <expected name="f83">[1.09940511, 1.09936898]</expected>
      <expected name="f84">[2.475, 2.47058824]</expected>
      <expected name="f85">[0.401356087, 0.402322616]</expected>
      <expected name="f87">[0.32, 0.32]</expected>
      <expected name="f88">[0.166666667, 0.166666667]</expected>
      <expected name="f89">[1.08744023, 1.13611899]</expected>
      <expected name="f90">[1.1553295, 1.15462991]</expected>
      <expected name="f91">[2.74193548, 2.80327869]</expected>
      <expected name="f92">[1.22765037, 1.23425092]</expected>
      <expected name="f93">[0.363253502, 0.351986314]</expected>
      <expected name="f94">[0.864344009, 0.861949064]</expected>
      <expected name="f95">[1.10785272, 1.13466042]</expected>
      <expected name="f96">[0.902647059, 0.881320949]</expected>
      <expected name="f97">[1.4123568, 1.4120971]</expected>
      <expected name="f98">[1.21302088, 1.213518]</expected>
      <expected name="f99">[1.0, 1.0]</expected>
      <expected name="f100">[0.985448201, 0.989589246]</expected>
      <expected name="f101">[189.995325, 189.98495]</expected>
      <expected name="f102">[7.76446684, 7.75256235]</expected>
      <expected name="f103">[365.493015, 365.490018]</expected>
      <expected name="f104">[46.4485837, 46.3416123]</expected>
      <expected name="f105">[3475.96751, 3475.96751]</expected>
      <expected name="f106">[0.472827803, 0.449436813]</expected>
      <expected name="f107">[18.295016, 18.2960151]</expected>
      <expected name="f108">[4.09044388, 4.09966206]</expected>
      <expected name="f109">[35640.0, 34986.0]</expected>
      <expected name="f110">[0.0254401431, 0.0253672702]</expected>
      <expected name="f111">[0.1961, 0.2438]</expected>
      <expected name="f112">[0.02, 0.02]</expected>
      <expected name="f113">[0.0006, 0.0006]</expected>
      <expected name="f114">[0.00440028951, 0.00433994353]</expected>
      <expected name="f115">[54.1926972, 53.996904]</expected>
      <expected name="f116">[10540.0, 10431.0]</expected>
      <expected name="f117">[42.7331442, 42.6541811]</expected>
      <expected name="f118">[0.0862859249, 0.0854920882]</expected>
      <expected name="f119">[0.00920711039, 0.0087002026]</expected>
      <expected name="f120">[0.295735129, 0.298147831]</expected>
      <expected name="f121">[3.38140417, 3.35404084]</expected>
      <expected name="f122">[22.9857583, 22.9944218]</expected>
      <expected name="f123">[0.0605836484, 0.0605916118]</expected>
      <expected name="f124">[3.86777778, 3.86777778]</expected>
      <expected name="f125">[4.00939987, 4.00513144]</expected>
      <expected name="f126">[2.51223735, 2.51221848]</expected>
      <expected name="f127">[1.09203673, 1.09066143]</expected>
      <expected name="f128">[2.93383195, 2.93382905]</expected>
      <expected name="f129">[1.85529521, 1.85413438]</expected>
      <expected name="f130">[3.74165375, 3.74165375]</expected>
      <expected name="f131">[-0.772241049, -0.807617837]</expected>
      <expected name="f132">[1.2294164, 1.22943527]</expected>
      <expected name="f133">[0.656942136, 0.658084095]</expected>
      <expected name="f134">[4.78749174, 4.77912349]</expected>
      <expected name="f135">[-1.37926033, -1.38189726]</expected>
      <expected name="f136">[-0.634878272, -0.634878272]</expected>
      <expected name="f137">[-1.38629436, -1.38629436]</expected>
      <expected name="f138">[-2.81341072, -2.81341072]</expected>
      <expected name="f139">[-2.75495573, -2.783756]</expected>
      <expected name="f140">[1.92408029, 1.92257342]</expected>
      <expected name="f141">[4.12713439, 4.11087386]</expected>
      <expected name="f142">[1.77493638, 1.77133053]</expected>
      <expected name="f143">[-0.718717227, -0.707584228]</expected>
      <expected name="f144">[-2.2709974, -2.29792493]</expected>
      <expected name="f145">[-0.660357358, -0.668249629]</expected>
      <expected name="f146">[0.660357358, 0.668249629]</expected>
      <expected name="f147">[1.39480751, 1.39508788]</expected>
      <expected name="f148">[-1.49842205, -1.4985612]</expected>
      <expected name="f149">[0.676340062, 0.676340062]</expected>
      <expected name="f150">[0.701650144, 0.699020862]</expected>
      <expected name="f151">[2.73476212, 2.73472638]</expected>
      <expected name="f152">[0.957521058, 0.957361981]</expected>
      <expected name="f153">[2.96741522, 2.96740991]</expected>
      <expected name="f154">[1.98305076, 1.98190593]</expected>
      <expected name="f155">[4.41197439, 4.41197439]</expected>
      <expected name="f156">[0.0232170384, 0.00785782967]</expected>
      <expected name="f157">[1.67721227, 1.67724801]</expected>
      <expected name="f158">[0.751711356, 0.752820452]</expected>
      <expected name="f159">[5.69373214, 5.68357977]</expected>
      <expected name="f160">[-2.29216658, -2.29239825]</expected>
      <expected name="f161">[-0.994252273, -0.776528789]</expected>
      <expected name="f162">[-2.52572864, -2.52572864]</expected>
      <expected name="f163">[-4.60517019, -4.60517019]</expected>
      <expected name="f164">[-2.67112921, -2.65613794]</expected>
      <expected name="f165">[2.06846587, 2.06635329]</expected>
      <expected name="f166">[5.13579844, 5.14166356]</expected>
      <expected name="f167">[1.98003845, 1.98179477]</expected>
      <expected name="f168">[-1.73137156, -1.75174721]</expected>
      <expected name="f169">[-2.41678183, -2.44648403]</expected>
      <expected name="f170">[-0.557933702, -0.541916211]</expected>
      <expected name="f171">[0.557933702, 0.541916211]</expected>
      <expected name="f172">[1.74006731, 1.74016378]</expected>
      <expected name="f174">[0.676340062, 0.676340062]</expected>
      <expected name="f175">[0.686991429, 0.688555537]</expected>
      <expected name="f176">[0.918631033, 0.918636136]</expected>
      <expected name="f177">[1.14048326, 1.13923621]</expected>
      <expected name="f178">[0.988682653, 0.988683444]</expected>
      <expected name="f179">[0.935576259, 0.935530972]</expected>
      <expected name="f180">[0.848067877, 0.848067877]</expected>
      <expected name="f181">[-33.2618242, -102.778741]</expected>
      <expected name="f182">[0.73301181, 0.733007444]</expected>
      <expected name="f183">[0.87392871, 0.874158099]</expected>
      <expected name="f184">[0.840835436, 0.840865034]</expected>
      <expected name="f185">[0.601727791, 0.602817274]</expected>
      <expected name="f186">[0.638548475, 0.817584977]</expected>
      <expected name="f187">[0.548869082, 0.548869082]</expected>
      <expected name="f188">[0.610924375, 0.610924375]</expected>
      <expected name="f189">[1.03138243, 1.04804647]</expected>
      <expected name="f190">[0.930196776, 0.930418546]</expected>
      <expected name="f191">[0.803601316, 0.799522143]</expected>
      <expected name="f192">[0.896415105, 0.893801191]</expected>
      <expected name="f193">[0.415114377, 0.403930557]</expected>
      <expected name="f194">[0.939678283, 0.939276489]</expected>
      <expected name="f195">[1.18357675, 1.23312353]</expected>
      <expected name="f196">[1.18357675, 1.23312353]</expected>
      <expected name="f197">[0.801582503, 0.801699181]</expected>
      <expected name="f198">[1.14794502, 1.14828966]</expected>
      <expected name="f199">[1.0, 1.0]</expected>
      <expected name="f200">[1.02133755, 1.01519896]</expected>
      <expected name="f201">[1.08857633, 1.08857028]</expected>
      <expected name="f202">[0.876821291, 0.87778109]</expected>
      <expected name="f203">[1.0114469, 1.01144609]</expected>
      <expected name="f204">[1.06885996, 1.0689117]</expected>
      <expected name="f205">[1.1791509, 1.1791509]</expected>
      <expected name="f206">[-0.0300644966, -0.00972963858]</expected>
      <expected name="f207">[1.3642345, 1.36424263]</expected>
      <expected name="f208">[1.14425809, 1.14395783]</expected>
      <expected name="f209">[1.18929336, 1.1892515]</expected>
      <expected name="f210">[1.66188103, 1.65887748]</expected>
      <expected name="f211">[1.56605182, 1.22311445]</expected>
      <expected name="f212">[1.82192809, 1.82192809]</expected>
      <expected name="f213">[1.63686381, 1.63686381]</expected>
      <expected name="f214">[0.969572463, 0.954156162]</expected>
      <expected name="f215">[1.07504135, 1.07478511]</expected>
      <expected name="f216">[1.24439816, 1.2507471]</expected>
      <expected name="f217">[1.11555461, 1.11881704]</expected>
      <expected name="f218">[2.40897462, 2.47567306]</expected>
      <expected name="f219">[1.06419401, 1.06464924]</expected>
      <expected name="f220">[0.844896623, 0.810948764]</expected>
      <expected name="f221">[0.844896623, 0.810948764]</expected>
      <expected name="f222">[1.24753222, 1.24735066]</expected>
      <expected name="f223">[0.87112186, 0.870860409]</expected>
      <expected name="f224">[1.0, 1.0]</expected>
      <expected name="f225">[0.979108228, 0.985028594]</expected>
      <expected name="f226">[6.87037153, 6.87023014]</expected>
      <expected name="f227">[1.04564817, 1.04415779]</expected>
      <expected name="f228">[8.70589757, 8.70587342]</expected>
      <expected name="f229">[3.67914458, 3.67471992]</expected>
      <expected name="f230">[16.5080805, 16.5080805]</expected>
      <expected name="f231">[-0.0179291501, -0.0063461234]</expected>
      <expected name="f232">[2.06199228, 2.06206786]</expected>
      <expected name="f233">[0.493830864, 0.495419166]</expected>
      <expected name="f234">[27.2586956, 27.1625296]</expected>
      <expected name="f235">[3.16149445, 3.16785886]</expected>
      <expected name="f236">[0.631229166, 0.493001256]</expected>
      <expected name="f237">[3.50140338, 3.50140338]</expected>
      <expected name="f238">[12.9562352, 12.9562352]</expected>
      <expected name="f239">[7.35884273, 7.39403993]</expected>
      <expected name="f240">[3.97989441, 3.97271592]</expected>
      <expected name="f241">[21.1961303, 21.1367303]</expected>
      <expected name="f242">[3.51444228, 3.51041358]</expected>
      <expected name="f243">[1.24436657, 1.2395087]</expected>
      <expected name="f244">[5.48850524, 5.62183666]</expected>
      <expected name="f245">[0.368435625, 0.362135307]</expected>
      <expected name="f246">[0.368435625, 0.362135307]</expected>
      <expected name="f247">[2.42705895, 2.42768139]</expected>
      <expected name="f248">[1.95590259, 1.95567873]</expected>
      <expected name="f249">[0.45743588, 0.45743588]</expected>
      <expected name="f250">[0.482027635, 0.481314685]</expected>
    </expectedFeatures>
    <expectedScores relative="0.001" absolute="0.01">
      <expected name="margin">[7.02383799, 7.03380168]</expected>
    </expectedScores>
    <expectedResults relative="0.001" absolute="0.02">
      <expected name="status">["ok"]</expected>
      <expected name="chews">[60]</expected>
      <expected name="chewing_seconds">[31.0]</expected>
      <expected name="chewing_rate">[1.935]</expected>
      <expected name="pauses">[0]</expected>
      <expected name="pause_seconds">[0.0]</expected>
      <expected name="recorded_seconds">[31.0]</expected>
      <expected name="no_data_seconds">[0.0]</expected>
      <expected name="started">[null]</expected>
      <expected name="bouts">[[{"start": 0.0, "end": 31.0, "chews": 60}]]</expected>
      <expected name="episodes">[[{"start": 0.0, "end": 31.0, "chews": 60, "chewing_seconds": 31.0, "chewing_rate": 1.935, "bouts": 1, "pauses": 0, "pause_seconds": 0.0}]]</expected>
      <expected name="no_data">[[]]</expected>
      <expected name="days">[[{"day": 1, "chews": 60, "chewing_seconds": 31.0, "chewing_rate": 1.935, "bouts": 1, "episodes": 1, "pauses": 0, "pause_seconds": 0.0, "recorded_seconds": 31.0, "no_data_seconds": 0.0}]]</expected>
    </expectedResults>
  </selfTest>
</mepat>

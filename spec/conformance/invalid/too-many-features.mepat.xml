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
    <features>total_bite chews_seq total_chews total_chews_du total_swallow total_pause_du f0 f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 f13 f14 f15 f16 f17 f18 f19 f20 f21 f22 f23 f24 f25 f26 f27 f28 f29 f30 f31 f32 f33 f34 f35 f36 f37 f38 f39 f40 f41 f42 f43 f44 f45 f46 f47 f48 f49 f50 f51 f52 f53 f54 f55 f56 f57 f58 f59 f60 f61 f62 f63 f64 f65 f66 f67 f68 f69 f70 f71 f72 f73 f74 f75 f76 f77 f78 f79 f80 f81 f82 f83 f84 f85 f86 f87 f88 f89 f90 f91 f92 f93 f94 f95 f96 f97 f98 f99 f100 f101 f102 f103 f104 f105 f106 f107 f108 f109 f110 f111 f112 f113 f114 f115 f116 f117 f118 f119 f120 f121 f122 f123 f124 f125 f126 f127 f128 f129 f130 f131 f132 f133 f134 f135 f136 f137 f138 f139 f140 f141 f142 f143 f144 f145 f146 f147 f148 f149 f150 f151 f152 f153 f154 f155 f156 f157 f158 f159 f160 f161 f162 f163 f164 f165 f166 f167 f168 f169 f170 f171 f172 f173 f174 f175 f176 f177 f178 f179 f180 f181 f182 f183 f184 f185 f186 f187 f188 f189 f190 f191 f192 f193 f194 f195 f196 f197 f198 f199 f200 f201 f202 f203 f204 f205 f206 f207 f208 f209 f210 f211 f212 f213 f214 f215 f216 f217 f218 f219 f220 f221 f222 f223 f224 f225 f226 f227 f228 f229 f230 f231 f232 f233 f234 f235 f236 f237 f238 f239 f240 f241 f242 f243 f244 f245 f246 f247 f248 f249 f250 f251 f252 f253 f254 f255 f256 f257 f258 f259 f260 f261 f262 f263 f264 f265 f266 f267 f268 f269 f270 f271 f272 f273 f274 f275 f276 f277 f278 f279 f280 f281 f282 f283 f284 f285 f286 f287 f288 f289 f290 f291 f292 f293 f294 f295 f296 f297 f298 f299 f300 f301 f302 f303 f304 f305 f306 f307 f308 f309 f310 f311 f312 f313 f314 f315 f316 f317 f318 f319 f320 f321 f322 f323 f324 f325 f326 f327 f328 f329 f330 f331 f332 f333 f334 f335 f336 f337 f338 f339 f340 f341 f342 f343 f344 f345 f346 f347 f348 f349 f350 f351 f352 f353 f354 f355 f356 f357 f358 f359 f360 f361 f362 f363 f364 f365 f366 f367 f368 f369 f370 f371 f372 f373 f374 f375 f376 f377 f378 f379 f380 f381 f382 f383 f384 f385 f386 f387 f388 f389 f390 f391 f392 f393 f394 f395 f396 f397 f398 f399 f400 f401 f402 f403 f404 f405 f406 f407 f408 f409 f410 f411 f412 f413 f414 f415 f416 f417 f418 f419 f420 f421 f422 f423 f424 f425 f426 f427 f428 f429 f430 f431 f432 f433 f434 f435 f436 f437 f438 f439 f440 f441 f442 f443 f444 f445 f446 f447 f448 f449 f450 f451 f452 f453 f454 f455 f456 f457 f458 f459 f460 f461 f462 f463 f464 f465 f466 f467 f468 f469 f470 f471 f472 f473 f474 f475 f476 f477 f478 f479 f480 f481 f482 f483 f484 f485 f486 f487 f488 f489 f490 f491 f492 f493 f494 f495 f496 f497 f498 f499 f500 f501 f502 f503 f504 f505 f506 f507 f508 f509 f510 f511 f512 f513 f514 f515 f516 f517 f518 f519 f520 f521 f522 f523 f524 f525 f526 f527 f528 f529 f530 f531 f532 f533 f534 f535 f536 f537 f538 f539 f540 f541 f542 f543 f544 f545 f546 f547 f548 f549 f550 f551 f552 f553 f554 f555 f556 f557 f558 f559 f560 f561 f562 f563 f564 f565 f566 f567 f568 f569 f570 f571 f572 f573 f574 f575 f576 f577 f578 f579 f580 f581 f582 f583 f584 f585 f586 f587 f588 f589 f590 f591 f592 f593 f594 f595 f596 f597 f598 f599 f600 f601 f602 f603 f604 f605 f606 f607 f608 f609 f610 f611 f612 f613 f614 f615 f616 f617 f618 f619 f620 f621 f622 f623 f624 f625 f626 f627 f628 f629 f630 f631 f632 f633 f634 f635 f636 f637 f638 f639 f640 f641 f642 f643 f644 f645 f646 f647 f648 f649 f650 f651 f652 f653 f654 f655 f656 f657 f658 f659 f660 f661 f662 f663 f664 f665 f666 f667 f668 f669 f670 f671 f672 f673 f674 f675 f676 f677 f678 f679 f680 f681 f682 f683 f684 f685 f686 f687 f688 f689 f690 f691 f692 f693 f694 f695 f696 f697 f698 f699 f700 f701 f702 f703 f704 f705 f706 f707 f708 f709 f710 f711 f712 f713 f714 f715 f716 f717 f718 f719 f720 f721 f722 f723 f724 f725 f726 f727 f728 f729 f730 f731 f732 f733 f734 f735 f736 f737 f738 f739 f740 f741 f742 f743 f744 f745 f746 f747 f748 f749 f750 f751 f752 f753 f754 f755 f756 f757 f758 f759 f760 f761 f762 f763 f764 f765 f766 f767 f768 f769 f770 f771 f772 f773 f774 f775 f776 f777 f778 f779 f780 f781 f782 f783 f784 f785 f786 f787 f788 f789 f790 f791 f792 f793 f794 f795 f796 f797 f798 f799 f800 f801 f802 f803 f804 f805 f806 f807 f808 f809 f810 f811 f812 f813 f814 f815 f816 f817 f818 f819 f820 f821 f822 f823 f824 f825 f826 f827 f828 f829 f830 f831 f832 f833 f834 f835 f836 f837 f838 f839 f840 f841 f842 f843 f844 f845 f846 f847 f848 f849 f850 f851 f852 f853 f854 f855 f856 f857 f858 f859 f860 f861 f862 f863 f864 f865 f866 f867 f868 f869 f870 f871 f872 f873 f874 f875 f876 f877 f878 f879 f880 f881 f882 f883 f884 f885 f886 f887 f888 f889 f890 f891 f892 f893 f894 f895 f896 f897 f898 f899 f900 f901 f902 f903 f904 f905 f906 f907 f908 f909 f910 f911 f912 f913 f914 f915 f916 f917 f918 f919 f920 f921 f922 f923 f924 f925 f926 f927 f928 f929 f930 f931 f932 f933 f934 f935 f936 f937 f938 f939 f940 f941 f942 f943 f944 f945 f946 f947 f948 f949 f950 f951 f952 f953 f954 f955 f956 f957 f958 f959 f960 f961 f962 f963 f964 f965 f966 f967 f968 f969 f970 f971 f972 f973 f974 f975 f976 f977 f978 f979 f980 f981 f982 f983 f984 f985 f986 f987 f988 f989 f990 f991 f992 f993 f994 f995 f996 f997 f998 f999 f1000 f1001 f1002 f1003 f1004 f1005 f1006 f1007 f1008 f1009 f1010 f1011 f1012 f1013 f1014 f1015 f1016 f1017 f1018 f1019 f1020 f1021 f1022 f1023 f1024 f1025 f1026 f1027 f1028 f1029 f1030 f1031 f1032 f1033 f1034 f1035 f1036 f1037 f1038 f1039 f1040 f1041 f1042 f1043 f1044 f1045 f1046 f1047 f1048 f1049 f1050 f1051 f1052 f1053 f1054 f1055 f1056 f1057 f1058 f1059 f1060 f1061 f1062 f1063 f1064 f1065 f1066 f1067 f1068 f1069 f1070 f1071 f1072 f1073 f1074 f1075 f1076 f1077 f1078 f1079 f1080 f1081 f1082 f1083 f1084 f1085 f1086 f1087 f1088 f1089 f1090 f1091 f1092 f1093 f1094 f1095 f1096 f1097 f1098 f1099 f1100 f1101 f1102 f1103 f1104 f1105 f1106 f1107 f1108 f1109 f1110 f1111 f1112 f1113 f1114 f1115 f1116 f1117 f1118 f1119 f1120 f1121 f1122 f1123 f1124 f1125 f1126 f1127 f1128 f1129 f1130 f1131 f1132 f1133 f1134 f1135 f1136 f1137 f1138 f1139 f1140 f1141 f1142 f1143 f1144 f1145 f1146 f1147 f1148 f1149 f1150 f1151 f1152 f1153 f1154 f1155 f1156 f1157 f1158 f1159 f1160 f1161 f1162 f1163 f1164 f1165 f1166 f1167 f1168 f1169 f1170 f1171 f1172 f1173 f1174 f1175 f1176 f1177 f1178 f1179 f1180 f1181 f1182 f1183 f1184 f1185 f1186 f1187 f1188 f1189 f1190 f1191 f1192 f1193 f1194 f1195 f1196 f1197 f1198 f1199 f1200 f1201 f1202 f1203 f1204 f1205 f1206 f1207 f1208 f1209 f1210 f1211 f1212 f1213 f1214 f1215 f1216 f1217 f1218 f1219 f1220 f1221 f1222 f1223 f1224 f1225 f1226 f1227 f1228 f1229 f1230 f1231 f1232 f1233 f1234 f1235 f1236 f1237 f1238 f1239 f1240 f1241 f1242 f1243 f1244 f1245 f1246 f1247 f1248 f1249 f1250 f1251 f1252 f1253 f1254 f1255 f1256 f1257 f1258 f1259 f1260 f1261 f1262 f1263 f1264 f1265 f1266 f1267 f1268 f1269 f1270 f1271 f1272 f1273 f1274 f1275 f1276 f1277 f1278 f1279 f1280 f1281 f1282 f1283 f1284 f1285 f1286 f1287 f1288 f1289 f1290 f1291 f1292 f1293 f1294 f1295 f1296 f1297 f1298 f1299 f1300 f1301 f1302 f1303 f1304 f1305 f1306 f1307 f1308 f1309 f1310 f1311 f1312 f1313 f1314 f1315 f1316 f1317 f1318 f1319 f1320 f1321 f1322 f1323 f1324 f1325 f1326 f1327 f1328 f1329 f1330 f1331 f1332 f1333 f1334 f1335 f1336 f1337 f1338 f1339 f1340 f1341 f1342 f1343 f1344 f1345 f1346 f1347 f1348 f1349 f1350 f1351 f1352 f1353 f1354 f1355 f1356 f1357 f1358 f1359 f1360 f1361 f1362 f1363 f1364 f1365 f1366 f1367 f1368 f1369 f1370 f1371 f1372 f1373 f1374 f1375 f1376 f1377 f1378 f1379 f1380 f1381 f1382 f1383 f1384 f1385 f1386 f1387 f1388 f1389 f1390 f1391 f1392 f1393 f1394 f1395 f1396 f1397 f1398 f1399 f1400 f1401 f1402 f1403 f1404 f1405 f1406 f1407 f1408 f1409 f1410 f1411 f1412 f1413 f1414 f1415 f1416 f1417 f1418 f1419 f1420 f1421 f1422 f1423 f1424 f1425 f1426 f1427 f1428 f1429 f1430 f1431 f1432 f1433 f1434 f1435 f1436 f1437 f1438 f1439 f1440 f1441 f1442 f1443 f1444 f1445 f1446 f1447 f1448 f1449 f1450 f1451 f1452 f1453 f1454 f1455 f1456 f1457 f1458 f1459 f1460 f1461 f1462 f1463 f1464 f1465 f1466 f1467 f1468 f1469 f1470 f1471 f1472 f1473 f1474 f1475 f1476 f1477 f1478 f1479 f1480 f1481 f1482 f1483 f1484 f1485 f1486 f1487 f1488 f1489 f1490 f1491 f1492 f1493 f1494 f1495 f1496 f1497 f1498 f1499 f1500 f1501 f1502 f1503 f1504 f1505 f1506 f1507 f1508 f1509 f1510 f1511 f1512 f1513 f1514 f1515 f1516 f1517 f1518 f1519 f1520 f1521 f1522 f1523 f1524 f1525 f1526 f1527 f1528 f1529 f1530 f1531 f1532 f1533 f1534 f1535 f1536 f1537 f1538 f1539 f1540 f1541 f1542 f1543 f1544 f1545 f1546 f1547 f1548 f1549 f1550 f1551 f1552 f1553 f1554 f1555 f1556 f1557 f1558 f1559 f1560 f1561 f1562 f1563 f1564 f1565 f1566 f1567 f1568 f1569 f1570 f1571 f1572 f1573 f1574 f1575 f1576 f1577 f1578 f1579 f1580 f1581 f1582 f1583 f1584 f1585 f1586 f1587 f1588 f1589 f1590 f1591 f1592 f1593 f1594 f1595 f1596 f1597 f1598 f1599 f1600 f1601 f1602 f1603 f1604 f1605 f1606 f1607 f1608 f1609 f1610 f1611 f1612 f1613 f1614 f1615 f1616 f1617 f1618 f1619 f1620 f1621 f1622 f1623 f1624 f1625 f1626 f1627 f1628 f1629 f1630 f1631 f1632 f1633 f1634 f1635 f1636 f1637 f1638 f1639 f1640 f1641 f1642 f1643 f1644 f1645 f1646 f1647 f1648 f1649 f1650 f1651 f1652 f1653 f1654 f1655 f1656 f1657 f1658 f1659 f1660 f1661 f1662 f1663 f1664 f1665 f1666 f1667 f1668 f1669 f1670 f1671 f1672 f1673 f1674 f1675 f1676 f1677 f1678 f1679 f1680 f1681 f1682 f1683 f1684 f1685 f1686 f1687 f1688 f1689 f1690 f1691 f1692 f1693 f1694 f1695 f1696 f1697 f1698 f1699 f1700 f1701 f1702 f1703 f1704 f1705 f1706 f1707 f1708 f1709 f1710 f1711 f1712 f1713 f1714 f1715 f1716 f1717 f1718 f1719 f1720 f1721 f1722 f1723 f1724 f1725 f1726 f1727 f1728 f1729 f1730 f1731 f1732 f1733 f1734 f1735 f1736 f1737 f1738 f1739 f1740 f1741 f1742 f1743 f1744 f1745 f1746 f1747 f1748 f1749 f1750 f1751 f1752 f1753 f1754 f1755 f1756 f1757 f1758 f1759 f1760 f1761 f1762 f1763 f1764 f1765 f1766 f1767 f1768 f1769 f1770 f1771 f1772 f1773 f1774 f1775 f1776 f1777 f1778 f1779 f1780 f1781 f1782 f1783 f1784 f1785 f1786 f1787 f1788 f1789 f1790 f1791 f1792 f1793 f1794 f1795 f1796 f1797 f1798 f1799 f1800 f1801 f1802 f1803 f1804 f1805 f1806 f1807 f1808 f1809 f1810 f1811 f1812 f1813 f1814 f1815 f1816 f1817 f1818 f1819 f1820 f1821 f1822 f1823 f1824 f1825 f1826 f1827 f1828 f1829 f1830 f1831 f1832 f1833 f1834 f1835 f1836 f1837 f1838 f1839 f1840 f1841 f1842 f1843 f1844 f1845 f1846 f1847 f1848 f1849 f1850 f1851 f1852 f1853 f1854 f1855 f1856 f1857 f1858 f1859 f1860 f1861 f1862 f1863 f1864 f1865 f1866 f1867 f1868 f1869 f1870 f1871 f1872 f1873 f1874 f1875 f1876 f1877 f1878 f1879 f1880 f1881 f1882 f1883 f1884 f1885 f1886 f1887 f1888 f1889 f1890 f1891 f1892 f1893 f1894 f1895 f1896 f1897 f1898 f1899 f1900 f1901 f1902 f1903 f1904 f1905 f1906 f1907 f1908 f1909 f1910 f1911 f1912 f1913 f1914 f1915 f1916 f1917 f1918 f1919 f1920 f1921 f1922 f1923 f1924 f1925 f1926 f1927 f1928 f1929 f1930 f1931 f1932 f1933 f1934 f1935 f1936 f1937 f1938 f1939 f1940 f1941 f1942 f1943 f1944 f1945 f1946 f1947 f1948 f1949 f1950 f1951 f1952 f1953 f1954 f1955 f1956 f1957 f1958 f1959 f1960 f1961 f1962 f1963 f1964 f1965 f1966 f1967 f1968 f1969 f1970 f1971 f1972 f1973 f1974 f1975 f1976 f1977 f1978 f1979 f1980 f1981 f1982 f1983 f1984 f1985 f1986 f1987 f1988 f1989 f1990 f1991 f1992 f1993 f1994 f1995 f1996 f1997 f1998 f1999 f2000 f2001 f2002 f2003 f2004 f2005 f2006 f2007 f2008 f2009 f2010 f2011 f2012 f2013 f2014 f2015 f2016 f2017 f2018 f2019 f2020 f2021 f2022 f2023 f2024 f2025 f2026 f2027 f2028 f2029 f2030 f2031 f2032 f2033 f2034 f2035 f2036 f2037 f2038 f2039 f2040 f2041 f2042 f2043 f2044 f2045 f2046 f2047</features>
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

<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader>
<fileDesc>
<titleStmt><title>Transcript aligned with its pages</title></titleStmt>
<publicationStmt><p>Unpublished</p></publicationStmt>
<sourceDesc><p>transcript.txt, pages/f1.xml</p></sourceDesc>
</fileDesc>
<encodingDesc>
<appInfo><application ident="glyphalign" version="0.1.0">
<label>glyphalign</label></application></appInfo>
<classDecl><taxonomy>
<category xml:id="matched"><catDesc>The OCR supports it</catDesc></category>
<category xml:id="inferred"><catDesc>Placed from its neighbours</catDesc></category>
<category xml:id="absent"><catDesc>Not on the page</catDesc></category>
</taxonomy></classDecl>
</encodingDesc>
</teiHeader>
<facsimile>
<surface xml:id="surface_1" ulx="0" uly="0" lrx="1200" lry="1628">
<graphic url="f1.png"/>
<zone xml:id="line_1_2" type="line" ulx="127" uly="207" lrx="924" lry="265" points="914,215 905,213 896,210 894,209 870,217 760,217 750,211 749,211 748,211 747,211 746,211 733,215 714,207 713,207 690,207 689,207 665,208 664,208 644,217 601,212 600,212 600,212 584,216 553,208 552,208 552,208 525,217 507,209 506,209 505,209 504,209 504,209 495,217 456,217 438,212 438,212 437,212 389,219 359,215 358,215 256,219 238,213 237,213 236,213 182,220 168,210 167,210 166,210 165,210 127,210 128,251 128,265 158,259 246,263 247,263 275,256 290,263 291,263 292,264 354,264 354,263 355,263 372,255 388,262 389,262 390,262 390,262 406,257 501,262 502,262 503,262 523,255 548,258 549,258 550,258 565,254 652,254 686,261 687,261 688,261 715,254 728,260 729,260 730,260 731,260 753,253 794,257 795,257 796,257 807,253 828,259 828,259 829,259 869,255 908,259 909,259 910,259 924,253 924,247 923,217 914,215">
<zone xml:id="zone_1_1" type="word" ulx="133" uly="208" lrx="178" lry="261" points="133,208 177,208 178,256 155,260 133,261"/>
<zone xml:id="zone_2_1" type="word" ulx="202" uly="224" lrx="371" lry="267" points="202,225 370,224 371,255 349,256 328,267 307,267 286,255 244,256 223,267 202,267"/>
<zone xml:id="zone_3_1" type="word" ulx="395" uly="219" lrx="519" lry="254" points="395,224 416,222 478,222 499,219 519,219 519,253 395,254"/>
<zone xml:id="zone_4_1" type="word" ulx="540" uly="217" lrx="627" lry="253" points="540,217 562,217 584,220 627,220 627,252 540,253"/>
<zone xml:id="zone_5_1" type="word" ulx="651" uly="202" lrx="751" lry="252" points="651,222 671,202 711,202 731,222 751,222 751,252 651,252"/>
<zone xml:id="zone_6_1" type="word" ulx="775" uly="221" lrx="800" lry="252" points="775,221 800,221 800,252 775,252"/>
<zone xml:id="zone_7_1" type="word" ulx="825" uly="218" lrx="928" lry="255" points="825,221 866,222 886,218 927,218 928,254 887,255 825,253"/>
</zone>
<zone xml:id="line_1_3" type="line" ulx="120" uly="282" lrx="950" lry="333" points="121,321 121,331 226,331 227,331 254,326 264,332 265,332 266,332 266,332 392,328 400,332 401,332 402,332 403,332 470,326 502,332 503,332 504,332 525,326 535,332 536,332 537,332 538,333 564,333 564,332 565,332 581,326 629,326 755,332 756,332 757,332 770,326 819,331 820,331 857,326 897,332 898,332 949,327 950,321 948,288 849,290 826,282 825,282 824,282 823,282 798,291 712,286 711,286 670,291 639,282 638,282 638,282 637,282 600,291 575,283 574,283 573,283 519,286 502,282 501,282 500,282 499,282 466,290 422,283 421,283 420,283 405,291 362,291 296,282 295,282 295,282 294,282 285,288 234,291 173,282 172,282 120,282 121,321">
<zone xml:id="zone_8_1" type="word" ulx="127" uly="277" lrx="235" lry="327" points="127,277 170,278 192,296 235,296 235,327 127,327"/>
<zone xml:id="zone_9_1" type="word" ulx="258" uly="292" lrx="363" lry="326" points="258,296 279,296 300,293 321,292 363,295 363,326 258,326"/>
<zone xml:id="zone_10_1" type="word" ulx="388" uly="294" lrx="457" lry="325" points="388,295 457,294 457,324 388,325"/>
<zone xml:id="zone_11_1" type="word" ulx="483" uly="293" lrx="593" lry="324" points="483,294 593,293 593,324 483,324"/>
<zone xml:id="zone_12_1" type="word" ulx="615" uly="291" lrx="650" lry="324" points="615,291 650,291 650,324 615,324"/>
<zone xml:id="zone_13_1" type="word" ulx="675" uly="294" lrx="780" lry="325" points="675,294 717,296 759,295 780,296 780,325 675,325"/>
<zone xml:id="zone_14_1" type="word" ulx="807" uly="293" lrx="840" lry="327" points="807,293 840,293 840,327 807,326"/>
<zone xml:id="zone_15_1" type="word" ulx="866" uly="296" lrx="961" lry="328" points="866,296 961,297 961,326 942,328 866,327"/>
</zone>
<zone xml:id="line_1_4" type="line" ulx="123" uly="350" lrx="950" lry="408" points="123,388 123,400 162,398 180,405 180,405 181,405 182,405 198,399 222,406 223,406 224,406 225,406 226,406 233,401 280,404 281,404 318,399 346,407 347,407 348,407 413,407 413,407 414,407 415,407 427,399 445,399 459,406 460,406 461,406 462,406 474,401 507,407 508,407 533,403 554,407 555,407 556,407 569,400 612,407 613,407 668,402 700,407 701,407 702,407 727,401 780,401 804,408 805,408 806,408 882,402 908,407 909,407 949,404 950,391 948,361 922,362 898,356 897,356 896,356 895,356 867,363 843,359 842,359 776,364 747,359 746,359 718,364 682,356 681,356 680,356 679,356 670,361 654,361 641,352 640,352 639,352 598,352 597,352 596,352 595,352 578,364 515,364 477,351 476,351 447,351 447,351 446,351 445,351 434,359 404,363 304,363 285,352 284,352 283,352 282,352 264,360 232,353 231,353 196,359 167,350 166,350 123,350 123,388">
<zone xml:id="zone_15_2" type="word" ulx="130" uly="346" lrx="178" lry="396" points="130,346 154,346 178,364 177,396 130,395"/>
<zone xml:id="zone_16_1" type="word" ulx="200" uly="364" lrx="294" lry="398" points="200,365 247,367 270,364 294,364 293,398 200,396"/>
<zone xml:id="zone_17_1" type="word" ulx="320" uly="368" lrx="424" lry="410" points="320,368 403,368 424,369 423,399 403,399 382,410 341,409 320,398"/>
<zone xml:id="zone_18_1" type="word" ulx="447" uly="349" lrx="566" lry="401" points="447,349 471,350 494,370 518,368 566,370 565,401 447,400"/>
<zone xml:id="zone_19_1" type="word" ulx="592" uly="351" lrx="719" lry="413" points="592,352 634,351 655,369 719,370 718,401 676,401 655,409 634,413 613,413 592,401"/>
<zone xml:id="zone_20_1" type="word" ulx="742" uly="368" lrx="779" lry="401" points="742,369 779,368 778,401 742,401"/>
<zone xml:id="zone_21_1" type="word" ulx="802" uly="367" lrx="953" lry="411" points="802,369 910,367 953,368 952,399 888,399 866,400 845,411 802,411"/>
</zone>
<zone xml:id="line_1_5" type="line" ulx="131" uly="422" lrx="926" lry="492" points="132,422 926,427 925,492 131,487">
<zone xml:id="zone_22_1" type="word" ulx="129" uly="431" lrx="189" lry="470" points="129,431 159,432 189,435 189,470 129,470"/>
<zone xml:id="zone_23_1" type="word" ulx="210" uly="417" lrx="367" lry="472" points="210,417 305,419 336,435 367,437 367,472 210,471"/>
<zone xml:id="zone_24_1" type="word" ulx="393" uly="437" lrx="502" lry="484" points="393,437 502,438 502,473 466,484 429,484 393,472"/>
<zone xml:id="zone_25_1" type="word" ulx="523" uly="438" lrx="632" lry="485" points="523,438 632,439 632,474 596,484 523,485"/>
<zone xml:id="zone_26_1" type="word" ulx="656" uly="423" lrx="807" lry="485" points="656,423 686,423 717,440 807,440 807,475 777,485 686,484 656,475"/>
<zone xml:id="zone_27_1" type="word" ulx="828" uly="436" lrx="929" lry="476" points="828,436 862,437 896,440 929,440 929,476 828,475"/>
</zone>
</surface>
</facsimile>
<text><body><ab>
<pb facs="#surface_1"/><lb facs="#line_1_2"/><w xml:id="w_1" ana="#matched" facs="#zone_1_1" cert="0.979">In</w>
<w xml:id="w_2" ana="#matched" facs="#zone_2_1" cert="0.994">principio</w>
<w xml:id="w_3" ana="#matched" facs="#zone_3_1" cert="0.997">creavit</w>
<w xml:id="w_4" ana="#matched" facs="#zone_4_1" cert="0.994">Deus</w>
<w xml:id="w_5" ana="#matched" facs="#zone_5_1" cert="0.988">caelum</w>
<w xml:id="w_6" ana="#matched" facs="#zone_6_1" cert="0.982">et</w>
<w xml:id="w_7" ana="#matched" facs="#zone_7_1" cert="0.96">terram.</w>
<lb facs="#line_1_3"/><w xml:id="w_8" ana="#matched" facs="#zone_8_1" cert="0.989">Terra</w>
<w xml:id="w_9" ana="#matched" facs="#zone_9_1" cert="0.994">autem</w>
<w xml:id="w_10" ana="#matched" facs="#zone_10_1" cert="0.996">erat</w>
<w xml:id="w_11" ana="#matched" facs="#zone_11_1" cert="0.997">inanis</w>
<w xml:id="w_12" ana="#matched" facs="#zone_12_1" cert="0.996">et</w>
<w xml:id="w_13" ana="#matched" facs="#zone_13_1" cert="0.994">vacua,</w>
<w xml:id="w_14" ana="#matched" facs="#zone_14_1" cert="0.992">et</w>
<w xml:id="w_15" ana="#matched" facs="#zone_15_1 #zone_15_2" cert="0.965">teneb<lb facs="#line_1_4" break="no"/>rae</w>
<w xml:id="w_16" ana="#matched" facs="#zone_16_1" cert="0.987">erant</w>
<w xml:id="w_17" ana="#matched" facs="#zone_17_1" cert="0.996">super</w>
<w xml:id="w_18" ana="#matched" facs="#zone_18_1" cert="0.993">faciem</w>
<w xml:id="w_19" ana="#matched" facs="#zone_19_1" cert="0.994">abyssi,</w>
<w xml:id="w_20" ana="#matched" facs="#zone_20_1" cert="0.991">et</w>
<w xml:id="w_21" ana="#matched" facs="#zone_21_1" cert="0.991">spiritus</w>
<lb facs="#line_1_5"/><w xml:id="w_22" ana="#inferred" facs="#zone_22_1" cert="0.663">Dei</w>
<w xml:id="w_23" ana="#inferred" facs="#zone_23_1" cert="0.611">ferebatur</w>
<w xml:id="w_24" ana="#inferred" facs="#zone_24_1" cert="0.697">super</w>
<w xml:id="w_25" ana="#inferred" facs="#zone_25_1" cert="0.568">aquas.</w>
<w xml:id="w_26" ana="#inferred" facs="#zone_26_1" cert="0.635">Dixitque</w>
<w xml:id="w_27" ana="#inferred" facs="#zone_27_1" cert="0.711">Deus:</w>
<w xml:id="w_28" ana="#absent">Fiat</w>
<w xml:id="w_29" ana="#absent">lux.</w>
<w xml:id="w_30" ana="#absent">Et</w>
<w xml:id="w_31" ana="#absent">facta</w>
<w xml:id="w_32" ana="#absent">est</w>
<w xml:id="w_33" ana="#absent">lux.</w>
<w xml:id="w_34" ana="#absent">Et</w>
<w xml:id="w_35" ana="#absent">vidit</w>
<w xml:id="w_36" ana="#absent">Deus</w>
<w xml:id="w_37" ana="#absent">lucem</w>
<w xml:id="w_38" ana="#absent">quod</w>
<w xml:id="w_39" ana="#absent">esset</w>
<w xml:id="w_40" ana="#absent">bona,</w>
<w xml:id="w_41" ana="#absent">et</w>
<w xml:id="w_42" ana="#absent">divisit</w>
<w xml:id="w_43" ana="#absent">lucem</w>
<w xml:id="w_44" ana="#absent">a</w>
<w xml:id="w_45" ana="#absent">tenebris.</w>
<w xml:id="w_46" ana="#absent">Appellavitque</w>
<w xml:id="w_47" ana="#absent">lucem</w>
<w xml:id="w_48" ana="#absent">Diem,</w>
<w xml:id="w_49" ana="#absent">et</w>
<w xml:id="w_50" ana="#absent">tenebras</w>
<w xml:id="w_51" ana="#absent">Noctem:</w>
<w xml:id="w_52" ana="#absent">factumque</w>
<w xml:id="w_53" ana="#absent">est</w>
<w xml:id="w_54" ana="#absent">vespere</w>
<w xml:id="w_55" ana="#absent">et</w>
<w xml:id="w_56" ana="#absent">mane,</w>
<w xml:id="w_57" ana="#absent">dies</w>
<w xml:id="w_58" ana="#absent">unus.</w>
<w xml:id="w_59" ana="#absent">Dixit</w>
<w xml:id="w_60" ana="#absent">quoque</w>
<w xml:id="w_61" ana="#absent">Deus:</w>
<w xml:id="w_62" ana="#absent">Fiat</w>
<w xml:id="w_63" ana="#absent">firmamentum</w>
<w xml:id="w_64" ana="#absent">in</w>
<w xml:id="w_65" ana="#absent">medio</w>
<w xml:id="w_66" ana="#absent">aquarum,</w>
<w xml:id="w_67" ana="#absent">et</w>
<w xml:id="w_68" ana="#absent">dividat</w>
<w xml:id="w_69" ana="#absent">aquas</w>
<w xml:id="w_70" ana="#absent">ab</w>
<w xml:id="w_71" ana="#absent">aquis.</w>
<w xml:id="w_72" ana="#absent">Et</w>
<w xml:id="w_73" ana="#absent">fecit</w>
<w xml:id="w_74" ana="#absent">Deus</w>
<w xml:id="w_75" ana="#absent">firmamentum,</w>
<w xml:id="w_76" ana="#absent">divisitque</w>
<w xml:id="w_77" ana="#absent">aquas</w>
<w xml:id="w_78" ana="#absent">quae</w>
<w xml:id="w_79" ana="#absent">erant</w>
<w xml:id="w_80" ana="#absent">sub</w>
<w xml:id="w_81" ana="#absent">firmamento</w>
<w xml:id="w_82" ana="#absent">ab</w>
<w xml:id="w_83" ana="#absent">his</w>
<w xml:id="w_84" ana="#absent">quae</w>
<w xml:id="w_85" ana="#absent">erant</w>
<w xml:id="w_86" ana="#absent">super</w>
<w xml:id="w_87" ana="#absent">firmamentum.</w>
<w xml:id="w_88" ana="#absent">Et</w>
<w xml:id="w_89" ana="#absent">factum</w>
<w xml:id="w_90" ana="#absent">est</w>
<w xml:id="w_91" ana="#absent">ita.</w>
<w xml:id="w_92" ana="#absent">Vocavitque</w>
<w xml:id="w_93" ana="#absent">Deus</w>
<w xml:id="w_94" ana="#absent">firmamentum</w>
<w xml:id="w_95" ana="#absent">Caelum:</w>
<w xml:id="w_96" ana="#absent">et</w>
<w xml:id="w_97" ana="#absent">factum</w>
<w xml:id="w_98" ana="#absent">est</w>
<w xml:id="w_99" ana="#absent">vespere</w>
<w xml:id="w_100" ana="#absent">et</w>
<w xml:id="w_101" ana="#absent">mane,</w>
<w xml:id="w_102" ana="#absent">dies</w>
<w xml:id="w_103" ana="#absent">secundus.</w>
</ab></body></text>
</TEI>

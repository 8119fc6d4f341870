<?xml version="1.0" encoding="UTF-8"?>
<alto xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xmlns="http://www.loc.gov/standards/alto/ns-v4#"
    xsi:schemaLocation="http://www.loc.gov/standards/alto/ns-v4# http://www.loc.gov/standards/alto/v4/alto-4-3.xsd">
    <Description>
        <MeasurementUnit>pixel</MeasurementUnit>
        <sourceImageInformation>
            <fileName>page.jpg</fileName>
        </sourceImageInformation>
        <Processing ID="OCR__fd268790-3889-48a4-873a-7c7248fd1cfb">
            <processingCategory>contentGeneration</processingCategory>
            <processingStepDescription>Baseline and region segmentation</processingStepDescription>
            <processingStepSettings>model: blla.mlmodel; text_direction: horizontal-lr</processingStepSettings>
            <processingSoftware>
                <softwareName>kraken</softwareName>
                <softwareVersion>7.1.1</softwareVersion>
            </processingSoftware>
        </Processing>
        <Processing ID="OCR__70a9476a-7188-4b8e-b213-b091f0aaa536">
            <processingCategory>contentGeneration</processingCategory>
            <processingStepDescription>Text line recognition</processingStepDescription>
            <processingStepSettings>text_direction: horizontal-tb; models: model.safetensors; pad: 16; linetype: baselines; bidi_reordering: None</processingStepSettings>
            <processingSoftware>
                <softwareName>kraken</softwareName>
                <softwareVersion>7.1.1</softwareVersion>
            </processingSoftware>
        </Processing>
    </Description>
    <Tags>
        <OtherTag DESCRIPTION="" ID="TYPE_1" TYPE="type" LABEL="default"/>
        <OtherTag DESCRIPTION="" ID="TYPE_2" TYPE="type" LABEL="text"/>
    </Tags>
    <Layout>
        <Page WIDTH="1200" HEIGHT="1628" PHYSICAL_IMG_NR="0" ID="page_0">
            <PrintSpace HPOS="0" VPOS="0" WIDTH="1200" HEIGHT="1628">
                <TextBlock ID="_78a07f1d-6c43-4598-90ac-230209d4036c" HPOS="112" VPOS="126" WIDTH="852" HEIGHT="1356" TAGREFS="TYPE_2">
<Shape>
                        <Polygon POINTS="130 126 783 141 812 148 842 198 935 220 935 248 964 303 950 444 950 682 935 708 870 766 632 776 462 803 470 839 563 861 614 915 870 937 888 986 924 1005 932 1044 906 1092 899 1160 942 1309 932 1410 390 1424 333 1435 306 1482 115 1475 112 332 119 137 130 126"/>
                    </Shape>
                    <TextLine ID="_ab08aa7d-903f-40d5-bf92-ef8350027afd" HPOS="123" VPOS="133" WIDTH="680" HEIGHT="60" BASELINE="124 178 803 174" TAGREFS="TYPE_1">
                        <Shape>
                            <Polygon POINTS="495 133 485 133 476 133 475 133 460 145 432 145 410 133 409 133 387 133 386 133 385 133 384 133 367 144 343 144 328 133 327 133 326 133 294 133 293 133 292 133 266 141 220 140 219 140 178 148 161 134 160 134 159 134 158 134 123 134 124 178 125 193 141 187 146 191 147 191 148 191 149 191 176 186 219 193 220 193 256 186 335 189 336 189 337 189 346 185 501 191 502 191 503 191 504 191 514 184 540 189 541 189 578 184 625 191 626 191 627 191 640 184 650 190 651 190 652 190 653 191 714 191 714 190 803 181 803 174 800 145 561 147 542 141 541 141 540 141 539 141 515 147 499 133 495 133"/>
                        </Shape>
                        <String ID="segment_0" CONTENT="ncipit" HPOS="174" VPOS="140" WIDTH="88" HEIGHT="51" WC="0.9653">
                            <Shape>
                                <Polygon POINTS="174 145 174 186 262 186 262 141"/>
                            </Shape>
                            <Glyph ID="char_0" CONTENT="n" HPOS="174" VPOS="145" WIDTH="0" HEIGHT="41" GC="0.9849">
                                <Shape>
                                    <Polygon POINTS="174 145 174 186 174 186 174 145"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_1" CONTENT="c" HPOS="187" VPOS="145" WIDTH="6" HEIGHT="44" GC="0.9428">
                                <Shape>
                                    <Polygon POINTS="187 146 187 188 193 189 193 145"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_2" CONTENT="i" HPOS="199" VPOS="144" WIDTH="0" HEIGHT="46" GC="0.9992">
                                <Shape>
                                    <Polygon POINTS="199 144 199 190 199 190 199 144"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_3" CONTENT="p" HPOS="205" VPOS="143" WIDTH="0" HEIGHT="48" GC="0.9257">
                                <Shape>
                                    <Polygon POINTS="205 143 205 191 205 191 205 143"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_4" CONTENT="i" HPOS="237" VPOS="140" WIDTH="0" HEIGHT="50" GC="0.9401">
                                <Shape>
                                    <Polygon POINTS="237 140 237 190 237 190 237 140"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_5" CONTENT="t" HPOS="262" VPOS="141" WIDTH="0" HEIGHT="45" GC="0.9993">
                                <Shape>
                                    <Polygon POINTS="262 141 262 186 262 186 262 141"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_1" HPOS="268"  VPOS="139" WIDTH="6"  HEIGHT="48"/>
                        <String ID="segment_2" CONTENT="liber" HPOS="299" VPOS="133" WIDTH="69" HEIGHT="56" WC="0.9905">
                            <Shape>
                                <Polygon POINTS="299 133 299 188 368 186 368 143"/>
                            </Shape>
                            <Glyph ID="char_7" CONTENT="l" HPOS="299" VPOS="133" WIDTH="0" HEIGHT="55" GC="0.987">
                                <Shape>
                                    <Polygon POINTS="299 133 299 188 299 188 299 133"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_8" CONTENT="i" HPOS="305" VPOS="133" WIDTH="0" HEIGHT="55" GC="0.9996">
                                <Shape>
                                    <Polygon POINTS="305 133 305 188 305 188 305 133"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_9" CONTENT="b" HPOS="330" VPOS="134" WIDTH="0" HEIGHT="55" GC="0.9659">
                                <Shape>
                                    <Polygon POINTS="330 134 330 189 330 189 330 134"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_10" CONTENT="e" HPOS="343" VPOS="144" WIDTH="6" HEIGHT="42" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="343 144 343 186 349 185 349 144"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_11" CONTENT="r" HPOS="368" VPOS="143" WIDTH="0" HEIGHT="43" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="368 143 368 186 368 186 368 143"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_3" HPOS="374"  VPOS="136" WIDTH="6"  HEIGHT="50"/>
                        <String ID="segment_4" CONTENT="besih" HPOS="411" VPOS="133" WIDTH="75" HEIGHT="57" WC="0.9971">
                            <Shape>
                                <Polygon POINTS="411 133 411 188 486 190 486 133"/>
                            </Shape>
                            <Glyph ID="char_13" CONTENT="b" HPOS="411" VPOS="133" WIDTH="0" HEIGHT="55" GC="0.9873">
                                <Shape>
                                    <Polygon POINTS="411 133 411 188 411 188 411 133"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_14" CONTENT="e" HPOS="436" VPOS="145" WIDTH="0" HEIGHT="43" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="436 145 436 188 436 188 436 145"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_15" CONTENT="s" HPOS="455" VPOS="145" WIDTH="0" HEIGHT="44" GC="0.9996">
                                <Shape>
                                    <Polygon POINTS="455 145 455 189 455 189 455 145"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_16" CONTENT="i" HPOS="461" VPOS="144" WIDTH="0" HEIGHT="45" GC="0.9992">
                                <Shape>
                                    <Polygon POINTS="461 144 461 189 461 189 461 144"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_17" CONTENT="h" HPOS="486" VPOS="133" WIDTH="0" HEIGHT="57" GC="0.9992">
                                <Shape>
                                    <Polygon POINTS="486 133 486 190 486 190 486 133"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_5" HPOS="518"  VPOS="146" WIDTH="0"  HEIGHT="39"/>
                        <String ID="segment_6" CONTENT="id" HPOS="536" VPOS="142" WIDTH="13" HEIGHT="46" WC="0.999">
                            <Shape>
                                <Polygon POINTS="536 142 536 188 549 188 549 143"/>
                            </Shape>
                            <Glyph ID="char_19" CONTENT="i" HPOS="536" VPOS="142" WIDTH="0" HEIGHT="46" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="536 142 536 188 536 188 536 142"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_20" CONTENT="d" HPOS="549" VPOS="143" WIDTH="0" HEIGHT="45" GC="0.998">
                                <Shape>
                                    <Polygon POINTS="549 143 549 188 549 188 549 143"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_7" HPOS="580"  VPOS="147" WIDTH="0"  HEIGHT="37"/>
                        <String ID="segment_8" CONTENT="est" HPOS="611" VPOS="146" WIDTH="38" HEIGHT="43" WC="0.983">
                            <Shape>
                                <Polygon POINTS="611 147 611 189 649 189 649 146"/>
                            </Shape>
                            <Glyph ID="char_22" CONTENT="e" HPOS="611" VPOS="147" WIDTH="0" HEIGHT="42" GC="0.9996">
                                <Shape>
                                    <Polygon POINTS="611 147 611 189 611 189 611 147"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_23" CONTENT="s" HPOS="630" VPOS="146" WIDTH="0" HEIGHT="43" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="630 146 630 189 630 189 630 146"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_24" CONTENT="t" HPOS="649" VPOS="146" WIDTH="0" HEIGHT="43" GC="0.9493">
                                <Shape>
                                    <Polygon POINTS="649 146 649 189 649 189 649 146"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_9" HPOS="655"  VPOS="146" WIDTH="0"  HEIGHT="45"/>
                        <String ID="segment_10" CONTENT="genesie." HPOS="674" VPOS="145" WIDTH="129" HEIGHT="46" WC="0.9089">
                            <Shape>
                                <Polygon POINTS="674 146 674 191 803 174 803 174"/>
                            </Shape>
                            <Glyph ID="char_26" CONTENT="g" HPOS="674" VPOS="146" WIDTH="0" HEIGHT="45" GC="0.9965">
                                <Shape>
                                    <Polygon POINTS="674 146 674 191 674 191 674 146"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_27" CONTENT="e" HPOS="705" VPOS="146" WIDTH="0" HEIGHT="45" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="705 146 705 191 705 191 705 146"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_28" CONTENT="n" HPOS="730" VPOS="146" WIDTH="0" HEIGHT="42" GC="0.9938">
                                <Shape>
                                    <Polygon POINTS="730 146 730 188 730 188 730 146"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_29" CONTENT="e" HPOS="749" VPOS="145" WIDTH="0" HEIGHT="41" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="749 145 749 186 749 186 749 145"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_30" CONTENT="s" HPOS="767" VPOS="145" WIDTH="0" HEIGHT="40" GC="0.9997">
                                <Shape>
                                    <Polygon POINTS="767 145 767 185 767 185 767 145"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_31" CONTENT="i" HPOS="774" VPOS="145" WIDTH="0" HEIGHT="39" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="774 145 774 184 774 184 774 145"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_32" CONTENT="e" HPOS="792" VPOS="145" WIDTH="0" HEIGHT="37" GC="0.845">
                                <Shape>
                                    <Polygon POINTS="792 145 792 182 792 182 792 145"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_33" CONTENT="." HPOS="803" VPOS="174" WIDTH="0" HEIGHT="0" GC="0.4359">
                                <Shape>
                                    <Polygon POINTS="803 174 803 174 803 174 803 174"/>
                                </Shape>
                            </Glyph>
                        </String>
                    </TextLine>

                    <TextLine ID="_ae100004-2449-448f-b8ca-6129f24db574" HPOS="127" VPOS="207" WIDTH="797" HEIGHT="58" BASELINE="128 251 628 246 924 247" TAGREFS="TYPE_1">
                        <Shape>
                            <Polygon POINTS="914 215 905 213 896 210 894 209 870 217 760 217 750 211 749 211 748 211 747 211 746 211 733 215 714 207 713 207 690 207 689 207 665 208 664 208 644 217 601 212 600 212 600 212 584 216 553 208 552 208 552 208 525 217 507 209 506 209 505 209 504 209 504 209 495 217 456 217 438 212 438 212 437 212 389 219 359 215 358 215 256 219 238 213 237 213 236 213 182 220 168 210 167 210 166 210 165 210 127 210 128 251 128 265 158 259 246 263 247 263 275 256 290 263 291 263 292 264 354 264 354 263 355 263 372 255 388 262 389 262 390 262 390 262 406 257 501 262 502 262 503 262 523 255 548 258 549 258 550 258 565 254 652 254 686 261 687 261 688 261 715 254 728 260 729 260 730 260 731 260 753 253 794 257 795 257 796 257 807 253 828 259 828 259 829 259 869 255 908 259 909 259 910 259 924 253 924 247 923 217 914 215"/>
                        </Shape>
                        <String ID="segment_11" CONTENT="LMn" HPOS="128" VPOS="210" WIDTH="46" HEIGHT="50" WC="0.865">
                            <Shape>
                                <Polygon POINTS="128 210 128 251 174 260 174 214"/>
                            </Shape>
                            <Glyph ID="char_34" CONTENT="L" HPOS="128" VPOS="210" WIDTH="0" HEIGHT="41" GC="0.7941">
                                <Shape>
                                    <Polygon POINTS="128 210 128 251 128 251 128 210"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_35" CONTENT="M" HPOS="128" VPOS="210" WIDTH="0" HEIGHT="41" GC="0.9931">
                                <Shape>
                                    <Polygon POINTS="128 210 128 251 128 251 128 210"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_36" CONTENT="n" HPOS="174" VPOS="214" WIDTH="0" HEIGHT="46" GC="0.8077">
                                <Shape>
                                    <Polygon POINTS="174 214 174 260 174 260 174 214"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_12" HPOS="191"  VPOS="219" WIDTH="0"  HEIGHT="42"/>
                        <String ID="segment_13" CONTENT="principio" HPOS="208" VPOS="214" WIDTH="149" HEIGHT="50" WC="0.9981">
                            <Shape>
                                <Polygon POINTS="208 217 208 261 357 262 357 215"/>
                            </Shape>
                            <Glyph ID="char_38" CONTENT="p" HPOS="208" VPOS="217" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="208 217 208 261 208 261 208 217"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_39" CONTENT="r" HPOS="231" VPOS="214" WIDTH="0" HEIGHT="48" GC="0.9951">
                                <Shape>
                                    <Polygon POINTS="231 214 231 262 231 262 231 214"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_40" CONTENT="i" HPOS="248" VPOS="216" WIDTH="0" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="248 216 248 263 248 263 248 216"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_41" CONTENT="n" HPOS="277" VPOS="218" WIDTH="0" HEIGHT="39" GC="0.9985">
                                <Shape>
                                    <Polygon POINTS="277 218 277 257 277 257 277 218"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_42" CONTENT="c" HPOS="294" VPOS="218" WIDTH="0" HEIGHT="46" GC="0.9995">
                                <Shape>
                                    <Polygon POINTS="294 218 294 264 294 264 294 218"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_43" CONTENT="i" HPOS="300" VPOS="217" WIDTH="0" HEIGHT="47" GC="0.9902">
                                <Shape>
                                    <Polygon POINTS="300 217 300 264 300 264 300 217"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_44" CONTENT="p" HPOS="312" VPOS="217" WIDTH="0" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="312 217 312 264 312 264 312 217"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_45" CONTENT="i" HPOS="340" VPOS="215" WIDTH="6" HEIGHT="49" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="340 216 340 264 346 264 346 215"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_46" CONTENT="o" HPOS="357" VPOS="215" WIDTH="0" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="357 215 357 262 357 262 357 215"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_14" HPOS="380"  VPOS="218" WIDTH="6"  HEIGHT="43"/>
                        <String ID="segment_15" CONTENT="creauit" HPOS="415" VPOS="212" WIDTH="103" HEIGHT="50" WC="0.9214">
                            <Shape>
                                <Polygon POINTS="415 215 415 257 518 257 518 214"/>
                            </Shape>
                            <Glyph ID="char_48" CONTENT="c" HPOS="415" VPOS="215" WIDTH="0" HEIGHT="42" GC="0.5698">
                                <Shape>
                                    <Polygon POINTS="415 215 415 257 415 257 415 215"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_49" CONTENT="r" HPOS="432" VPOS="212" WIDTH="6" HEIGHT="47" GC="0.9976">
                                <Shape>
                                    <Polygon POINTS="432 213 432 258 438 259 438 212"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_50" CONTENT="e" HPOS="449" VPOS="215" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="449 215 449 259 449 259 449 215"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_51" CONTENT="a" HPOS="466" VPOS="217" WIDTH="0" HEIGHT="43" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="466 217 466 260 466 260 466 217"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_52" CONTENT="u" HPOS="478" VPOS="217" WIDTH="0" HEIGHT="44" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="478 217 478 261 478 261 478 217"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_53" CONTENT="i" HPOS="501" VPOS="212" WIDTH="0" HEIGHT="50" GC="0.8836">
                                <Shape>
                                    <Polygon POINTS="501 212 501 262 501 262 501 212"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_54" CONTENT="t" HPOS="518" VPOS="214" WIDTH="0" HEIGHT="43" GC="0.9991">
                                <Shape>
                                    <Polygon POINTS="518 214 518 257 518 257 518 214"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_16" HPOS="529"  VPOS="214" WIDTH="6"  HEIGHT="42"/>
                        <String ID="segment_17" CONTENT="deus" HPOS="558" VPOS="209" WIDTH="69" HEIGHT="47" WC="0.91">
                            <Shape>
                                <Polygon POINTS="558 209 558 256 627 254 627 215"/>
                            </Shape>
                            <Glyph ID="char_56" CONTENT="d" HPOS="558" VPOS="209" WIDTH="0" HEIGHT="47" GC="0.6762">
                                <Shape>
                                    <Polygon POINTS="558 209 558 256 558 256 558 209"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_57" CONTENT="e" HPOS="587" VPOS="215" WIDTH="0" HEIGHT="39" GC="0.9639">
                                <Shape>
                                    <Polygon POINTS="587 215 587 254 587 254 587 215"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_58" CONTENT="u" HPOS="592" VPOS="213" WIDTH="6" HEIGHT="41" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="592 214 592 254 598 254 598 213"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_59" CONTENT="s" HPOS="627" VPOS="215" WIDTH="0" HEIGHT="39" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="627 215 627 254 627 254 627 215"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_18" HPOS="638"  VPOS="216" WIDTH="6"  HEIGHT="38"/>
                        <String ID="segment_19" CONTENT="celum" HPOS="673" VPOS="207" WIDTH="68" HEIGHT="54" WC="0.9792">
                            <Shape>
                                <Polygon POINTS="673 208 673 258 741 257 741 213"/>
                            </Shape>
                            <Glyph ID="char_61" CONTENT="c" HPOS="673" VPOS="208" WIDTH="0" HEIGHT="50" GC="0.8973">
                                <Shape>
                                    <Polygon POINTS="673 208 673 258 673 258 673 208"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_62" CONTENT="e" HPOS="690" VPOS="207" WIDTH="0" HEIGHT="54" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="690 207 690 261 690 261 690 207"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_63" CONTENT="l" HPOS="701" VPOS="207" WIDTH="0" HEIGHT="51" GC="0.9993">
                                <Shape>
                                    <Polygon POINTS="701 207 701 258 701 258 701 207"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_64" CONTENT="u" HPOS="707" VPOS="207" WIDTH="6" HEIGHT="49" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="707 207 707 256 713 255 713 207"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_65" CONTENT="m" HPOS="736" VPOS="213" WIDTH="5" HEIGHT="45" GC="0.9993">
                                <Shape>
                                    <Polygon POINTS="736 214 736 258 741 257 741 213"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_20" HPOS="764"  VPOS="217" WIDTH="6"  HEIGHT="38"/>
                        <String ID="segment_21" CONTENT="&amp;" HPOS="805" VPOS="217" WIDTH="0" HEIGHT="37" WC="0.9683">
                            <Shape>
                                <Polygon POINTS="805 217 805 254 805 254 805 217"/>
                            </Shape>
                            <Glyph ID="char_67" CONTENT="&amp;" HPOS="805" VPOS="217" WIDTH="0" HEIGHT="37" GC="0.9683">
                                <Shape>
                                    <Polygon POINTS="805 217 805 254 805 254 805 217"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_22" HPOS="810"  VPOS="217" WIDTH="6"  HEIGHT="39"/>
                        <String ID="segment_23" CONTENT="terra" HPOS="845" VPOS="212" WIDTH="68" HEIGHT="46" WC="0.9117">
                            <Shape>
                                <Polygon POINTS="845 217 845 257 913 258 913 215"/>
                            </Shape>
                            <Glyph ID="char_69" CONTENT="t" HPOS="845" VPOS="217" WIDTH="0" HEIGHT="40" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="845 217 845 257 845 257 845 217"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_70" CONTENT="e" HPOS="862" VPOS="217" WIDTH="0" HEIGHT="39" GC="0.9998">
                                <Shape>
                                    <Polygon POINTS="862 217 862 256 862 256 862 217"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_71" CONTENT="r" HPOS="879" VPOS="214" WIDTH="0" HEIGHT="42" GC="0.559">
                                <Shape>
                                    <Polygon POINTS="879 214 879 256 879 256 879 214"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_72" CONTENT="r" HPOS="902" VPOS="212" WIDTH="0" HEIGHT="46" GC="0.9996">
                                <Shape>
                                    <Polygon POINTS="902 212 902 258 902 258 902 212"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_73" CONTENT="a" HPOS="913" VPOS="215" WIDTH="0" HEIGHT="43" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="913 215 913 258 913 258 913 215"/>
                                </Shape>
                            </Glyph>
                        </String>
                    </TextLine>

                    <TextLine ID="_a6dce5a1-4b2e-47f3-bc90-87f9b3313eb5" HPOS="120" VPOS="282" WIDTH="830" HEIGHT="51" BASELINE="121 321 477 318 950 321" TAGREFS="TYPE_1">
                        <Shape>
                            <Polygon POINTS="121 321 121 331 226 331 227 331 254 326 264 332 265 332 266 332 266 332 392 328 400 332 401 332 402 332 403 332 470 326 502 332 503 332 504 332 525 326 535 332 536 332 537 332 538 333 564 333 564 332 565 332 581 326 629 326 755 332 756 332 757 332 770 326 819 331 820 331 857 326 897 332 898 332 949 327 950 321 948 288 849 290 826 282 825 282 824 282 823 282 798 291 712 286 711 286 670 291 639 282 638 282 638 282 637 282 600 291 575 283 574 283 573 283 519 286 502 282 501 282 500 282 499 282 466 290 422 283 421 283 420 283 405 291 362 291 296 282 295 282 295 282 294 282 285 288 234 291 173 282 172 282 120 282 121 321"/>
                        </Shape>
                        <String ID="segment_24" CONTENT="QGerra" HPOS="126" VPOS="282" WIDTH="104" HEIGHT="49" WC="0.9257">
                            <Shape>
                                <Polygon POINTS="126 282 126 331 230 330 230 290"/>
                            </Shape>
                            <Glyph ID="char_74" CONTENT="Q" HPOS="126" VPOS="282" WIDTH="0" HEIGHT="49" GC="0.9682">
                                <Shape>
                                    <Polygon POINTS="126 282 126 331 126 331 126 282"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_75" CONTENT="G" HPOS="132" VPOS="282" WIDTH="0" HEIGHT="49" GC="0.587">
                                <Shape>
                                    <Polygon POINTS="132 282 132 331 132 331 132 282"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_76" CONTENT="e" HPOS="175" VPOS="282" WIDTH="0" HEIGHT="49" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="175 282 175 331 175 331 175 282"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_77" CONTENT="r" HPOS="197" VPOS="285" WIDTH="0" HEIGHT="46" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="197 285 197 331 197 331 197 285"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_78" CONTENT="r" HPOS="213" VPOS="288" WIDTH="6" HEIGHT="43" GC="0.9991">
                                <Shape>
                                    <Polygon POINTS="213 288 213 331 219 331 219 289"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_79" CONTENT="a" HPOS="230" VPOS="290" WIDTH="0" HEIGHT="40" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="230 290 230 330 230 330 230 290"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_25" HPOS="246"  VPOS="290" WIDTH="5"  HEIGHT="37"/>
                        <String ID="segment_26" CONTENT="autem" HPOS="268" VPOS="284" WIDTH="86" HEIGHT="48" WC="0.9999">
                            <Shape>
                                <Polygon POINTS="268 289 268 332 354 329 354 290"/>
                            </Shape>
                            <Glyph ID="char_81" CONTENT="a" HPOS="268" VPOS="289" WIDTH="5" HEIGHT="43" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="268 289 268 332 273 332 273 289"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_82" CONTENT="u" HPOS="284" VPOS="288" WIDTH="0" HEIGHT="43" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="284 288 284 331 284 331 284 288"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_83" CONTENT="t" HPOS="311" VPOS="284" WIDTH="0" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="311 284 311 331 311 331 311 284"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_84" CONTENT="e" HPOS="327" VPOS="286" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="327 286 327 330 327 330 327 286"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_85" CONTENT="m" HPOS="349" VPOS="289" WIDTH="5" HEIGHT="40" GC="0.9996">
                                <Shape>
                                    <Polygon POINTS="349 289 349 329 354 329 354 290"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_27" HPOS="376"  VPOS="291" WIDTH="0"  HEIGHT="38"/>
                        <String ID="segment_28" CONTENT="erat" HPOS="403" VPOS="283" WIDTH="54" HEIGHT="49" WC="1.0">
                            <Shape>
                                <Polygon POINTS="403 291 403 332 457 327 457 289"/>
                            </Shape>
                            <Glyph ID="char_87" CONTENT="e" HPOS="403" VPOS="289" WIDTH="6" HEIGHT="43" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="403 291 403 332 409 331 409 289"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_88" CONTENT="r" HPOS="425" VPOS="283" WIDTH="0" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="425 283 425 330 425 330 425 283"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_89" CONTENT="a" HPOS="436" VPOS="285" WIDTH="5" HEIGHT="44" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="436 285 436 329 441 329 441 286"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_90" CONTENT="t" HPOS="457" VPOS="289" WIDTH="0" HEIGHT="38" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="457 289 457 327 457 327 457 289"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_29" HPOS="468"  VPOS="288" WIDTH="6"  HEIGHT="39"/>
                        <String ID="segment_30" CONTENT="inanis" HPOS="490" VPOS="283" WIDTH="103" HEIGHT="50" WC="0.9881">
                            <Shape>
                                <Polygon POINTS="490 284 490 330 593 326 593 289"/>
                            </Shape>
                            <Glyph ID="char_92" CONTENT="i" HPOS="490" VPOS="284" WIDTH="0" HEIGHT="46" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="490 284 490 330 490 330 490 284"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_93" CONTENT="n" HPOS="517" VPOS="286" WIDTH="0" HEIGHT="42" GC="0.934">
                                <Shape>
                                    <Polygon POINTS="517 286 517 328 517 328 517 286"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_94" CONTENT="a" HPOS="533" VPOS="285" WIDTH="0" HEIGHT="46" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="533 285 533 331 533 331 533 285"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_95" CONTENT="n" HPOS="560" VPOS="284" WIDTH="0" HEIGHT="49" GC="0.995">
                                <Shape>
                                    <Polygon POINTS="560 284 560 333 560 333 560 284"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_96" CONTENT="i" HPOS="566" VPOS="283" WIDTH="5" HEIGHT="49" GC="0.9998">
                                <Shape>
                                    <Polygon POINTS="566 283 566 332 571 330 571 283"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_97" CONTENT="s" HPOS="593" VPOS="289" WIDTH="0" HEIGHT="37" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="593 289 593 326 593 326 593 289"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_31" HPOS="604"  VPOS="290" WIDTH="0"  HEIGHT="36"/>
                        <String ID="segment_32" CONTENT="et" HPOS="631" VPOS="282" WIDTH="22" HEIGHT="45" WC="0.9887">
                            <Shape>
                                <Polygon POINTS="631 283 631 326 653 327 653 286"/>
                            </Shape>
                            <Glyph ID="char_99" CONTENT="e" HPOS="631" VPOS="282" WIDTH="5" HEIGHT="44" GC="0.9998">
                                <Shape>
                                    <Polygon POINTS="631 283 631 326 636 326 636 282"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_100" CONTENT="t" HPOS="647" VPOS="284" WIDTH="6" HEIGHT="43" GC="0.9775">
                                <Shape>
                                    <Polygon POINTS="647 284 647 327 653 327 653 286"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_33" HPOS="658"  VPOS="288" WIDTH="5"  HEIGHT="40"/>
                        <String ID="segment_34" CONTENT="uacua." HPOS="680" VPOS="286" WIDTH="97" HEIGHT="45" WC="0.9998">
                            <Shape>
                                <Polygon POINTS="680 290 680 328 777 327 777 290"/>
                            </Shape>
                            <Glyph ID="char_102" CONTENT="u" HPOS="680" VPOS="289" WIDTH="5" HEIGHT="40" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="680 290 680 328 685 329 685 289"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_103" CONTENT="a" HPOS="707" VPOS="286" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="707 286 707 330 707 330 707 286"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_104" CONTENT="c" HPOS="729" VPOS="287" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="729 287 729 331 729 331 729 287"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_105" CONTENT="u" HPOS="734" VPOS="287" WIDTH="5" HEIGHT="44" GC="0.9992">
                                <Shape>
                                    <Polygon POINTS="734 287 734 331 739 331 739 288"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_106" CONTENT="a" HPOS="761" VPOS="289" WIDTH="6" HEIGHT="41" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="761 289 761 330 767 327 767 289"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_107" CONTENT="." HPOS="777" VPOS="290" WIDTH="0" HEIGHT="37" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="777 290 777 327 777 327 777 290"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_35" HPOS="788"  VPOS="290" WIDTH="11"  HEIGHT="39"/>
                        <String ID="segment_36" CONTENT="et" HPOS="826" VPOS="282" WIDTH="16" HEIGHT="48" WC="0.9968">
                            <Shape>
                                <Polygon POINTS="826 282 826 330 842 328 842 288"/>
                            </Shape>
                            <Glyph ID="char_109" CONTENT="e" HPOS="826" VPOS="282" WIDTH="0" HEIGHT="48" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="826 282 826 330 826 330 826 282"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_110" CONTENT="t" HPOS="842" VPOS="288" WIDTH="0" HEIGHT="40" GC="0.9937">
                                <Shape>
                                    <Polygon POINTS="842 288 842 328 842 328 842 288"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_37" HPOS="853"  VPOS="290" WIDTH="6"  HEIGHT="37"/>
                        <String ID="segment_38" CONTENT="tenea" HPOS="880" VPOS="288" WIDTH="70" HEIGHT="44" WC="0.8107">
                            <Shape>
                                <Polygon POINTS="880 289 880 329 950 321 950 321"/>
                            </Shape>
                            <Glyph ID="char_112" CONTENT="t" HPOS="880" VPOS="289" WIDTH="0" HEIGHT="40" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="880 289 880 329 880 329 880 289"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_113" CONTENT="e" HPOS="897" VPOS="289" WIDTH="5" HEIGHT="43" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="897 289 897 332 902 332 902 289"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_114" CONTENT="n" HPOS="924" VPOS="288" WIDTH="0" HEIGHT="41" GC="0.7478">
                                <Shape>
                                    <Polygon POINTS="924 288 924 329 924 329 924 288"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_115" CONTENT="e" HPOS="940" VPOS="288" WIDTH="0" HEIGHT="40" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="940 288 940 328 940 328 940 288"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_116" CONTENT="a" HPOS="950" VPOS="321" WIDTH="0" HEIGHT="0" GC="0.3058">
                                <Shape>
                                    <Polygon POINTS="950 321 950 321 950 321 950 321"/>
                                </Shape>
                            </Glyph>
                        </String>
                    </TextLine>

                    <TextLine ID="_afe9965d-b5cf-49c6-9229-e78ebd5a58f9" HPOS="123" VPOS="350" WIDTH="827" HEIGHT="58" BASELINE="123 388 562 394 950 391" TAGREFS="TYPE_1">
                        <Shape>
                            <Polygon POINTS="123 388 123 400 162 398 180 405 180 405 181 405 182 405 198 399 222 406 223 406 224 406 225 406 226 406 233 401 280 404 281 404 318 399 346 407 347 407 348 407 413 407 413 407 414 407 415 407 427 399 445 399 459 406 460 406 461 406 462 406 474 401 507 407 508 407 533 403 554 407 555 407 556 407 569 400 612 407 613 407 668 402 700 407 701 407 702 407 727 401 780 401 804 408 805 408 806 408 882 402 908 407 909 407 949 404 950 391 948 361 922 362 898 356 897 356 896 356 895 356 867 363 843 359 842 359 776 364 747 359 746 359 718 364 682 356 681 356 680 356 679 356 670 361 654 361 641 352 640 352 639 352 598 352 597 352 596 352 595 352 578 364 515 364 477 351 476 351 447 351 447 351 446 351 445 351 434 359 404 363 304 363 285 352 284 352 283 352 282 352 264 360 232 353 231 353 196 359 167 350 166 350 123 350 123 388"/>
                        </Shape>
                        <String ID="segment_39" CONTENT="be" HPOS="146" VPOS="350" WIDTH="30" HEIGHT="53" WC="0.9312">
                            <Shape>
                                <Polygon POINTS="147 350 146 399 176 403 176 353"/>
                            </Shape>
                            <Glyph ID="char_117" CONTENT="b" HPOS="146" VPOS="350" WIDTH="1" HEIGHT="49" GC="0.8623">
                                <Shape>
                                    <Polygon POINTS="147 350 146 399 146 399 147 350"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_118" CONTENT="e" HPOS="176" VPOS="353" WIDTH="0" HEIGHT="50" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="176 353 176 403 176 403 176 353"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_40" HPOS="187"  VPOS="356" WIDTH="0"  HEIGHT="47"/>
                        <String ID="segment_41" CONTENT="erant" HPOS="216" VPOS="355" WIDTH="76" HEIGHT="49" WC="0.9991">
                            <Shape>
                                <Polygon POINTS="216 355 216 404 292 403 292 356"/>
                            </Shape>
                            <Glyph ID="char_120" CONTENT="e" HPOS="216" VPOS="355" WIDTH="0" HEIGHT="49" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="216 355 216 404 216 404 216 355"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_121" CONTENT="r" HPOS="240" VPOS="355" WIDTH="0" HEIGHT="46" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="240 355 240 401 240 401 240 355"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_122" CONTENT="a" HPOS="251" VPOS="357" WIDTH="0" HEIGHT="45" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="251 357 251 402 251 402 251 357"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_123" CONTENT="n" HPOS="275" VPOS="355" WIDTH="0" HEIGHT="49" GC="0.9955">
                                <Shape>
                                    <Polygon POINTS="275 355 275 404 275 404 275 355"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_124" CONTENT="t" HPOS="292" VPOS="356" WIDTH="0" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="292 356 292 403 292 403 292 356"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_42" HPOS="304"  VPOS="363" WIDTH="6"  HEIGHT="38"/>
                        <String ID="segment_43" CONTENT="supe" HPOS="339" VPOS="363" WIDTH="64" HEIGHT="44" WC="1.0">
                            <Shape>
                                <Polygon POINTS="339 363 339 405 403 407 403 363"/>
                            </Shape>
                            <Glyph ID="char_126" CONTENT="s" HPOS="339" VPOS="363" WIDTH="0" HEIGHT="42" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="339 363 339 405 339 405 339 363"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_127" CONTENT="u" HPOS="345" VPOS="363" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="345 363 345 407 345 407 345 363"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_128" CONTENT="p" HPOS="362" VPOS="363" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="362 363 362 407 362 407 362 363"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_129" CONTENT="e" HPOS="403" VPOS="363" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="403 363 403 407 403 407 403 363"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_44" HPOS="432"  VPOS="356" WIDTH="6"  HEIGHT="43"/>
                        <String ID="segment_45" CONTENT="faciem" HPOS="461" VPOS="351" WIDTH="93" HEIGHT="56" WC="0.997">
                            <Shape>
                                <Polygon POINTS="462 351 461 406 554 407 554 364"/>
                            </Shape>
                            <Glyph ID="char_131" CONTENT="f" HPOS="461" VPOS="351" WIDTH="7" HEIGHT="55" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="462 351 461 406 467 404 468 351"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_132" CONTENT="a" HPOS="479" VPOS="352" WIDTH="1" HEIGHT="50" GC="0.9997">
                                <Shape>
                                    <Polygon POINTS="480 352 479 402 479 402 480 352"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_133" CONTENT="c" HPOS="502" VPOS="360" WIDTH="0" HEIGHT="46" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="502 360 502 406 502 406 502 360"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_134" CONTENT="i" HPOS="508" VPOS="362" WIDTH="0" HEIGHT="45" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="508 362 508 407 508 407 508 362"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_135" CONTENT="e" HPOS="531" VPOS="364" WIDTH="0" HEIGHT="39" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="531 364 531 403 531 403 531 364"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_136" CONTENT="m" HPOS="549" VPOS="364" WIDTH="5" HEIGHT="43" GC="0.9824">
                                <Shape>
                                    <Polygon POINTS="549 364 549 406 554 407 554 364"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_46" HPOS="578"  VPOS="360" WIDTH="6"  HEIGHT="42"/>
                        <String ID="segment_47" CONTENT="abnssi." HPOS="607" VPOS="352" WIDTH="111" HEIGHT="55" WC="0.9078">
                            <Shape>
                                <Polygon POINTS="607 352 607 406 718 403 718 364"/>
                            </Shape>
                            <Glyph ID="char_138" CONTENT="a" HPOS="607" VPOS="352" WIDTH="0" HEIGHT="54" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="607 352 607 406 607 406 607 352"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_139" CONTENT="b" HPOS="630" VPOS="352" WIDTH="0" HEIGHT="53" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="630 352 630 405 630 405 630 352"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_140" CONTENT="n" HPOS="654" VPOS="361" WIDTH="0" HEIGHT="42" GC="0.3557">
                                <Shape>
                                    <Polygon POINTS="654 361 654 403 654 403 654 361"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_141" CONTENT="s" HPOS="671" VPOS="361" WIDTH="0" HEIGHT="41" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="671 361 671 402 671 402 671 361"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_142" CONTENT="s" HPOS="689" VPOS="357" WIDTH="5" HEIGHT="49" GC="0.9988">
                                <Shape>
                                    <Polygon POINTS="689 357 689 405 694 406 694 359"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_143" CONTENT="i" HPOS="700" VPOS="360" WIDTH="0" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="700 360 700 407 700 407 700 360"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_144" CONTENT="." HPOS="718" VPOS="364" WIDTH="0" HEIGHT="39" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="718 364 718 403 718 403 718 364"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_48" HPOS="729"  VPOS="361" WIDTH="6"  HEIGHT="40"/>
                        <String ID="segment_49" CONTENT="et" HPOS="759" VPOS="361" WIDTH="23" HEIGHT="41" WC="0.9994">
                            <Shape>
                                <Polygon POINTS="759 361 759 401 782 402 782 364"/>
                            </Shape>
                            <Glyph ID="char_146" CONTENT="e" HPOS="759" VPOS="361" WIDTH="5" HEIGHT="40" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="759 361 759 401 764 401 764 362"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_147" CONTENT="t" HPOS="782" VPOS="364" WIDTH="0" HEIGHT="38" GC="0.9988">
                                <Shape>
                                    <Polygon POINTS="782 364 782 402 782 402 782 364"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_50" HPOS="793"  VPOS="363" WIDTH="0"  HEIGHT="42"/>
                        <String ID="segment_51" CONTENT="spiritu" HPOS="823" VPOS="357" WIDTH="99" HEIGHT="50" WC="0.9999">
                            <Shape>
                                <Polygon POINTS="823 360 823 407 922 406 922 362"/>
                            </Shape>
                            <Glyph ID="char_149" CONTENT="s" HPOS="823" VPOS="360" WIDTH="0" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="823 360 823 407 823 407 823 360"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_150" CONTENT="p" HPOS="828" VPOS="360" WIDTH="0" HEIGHT="46" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="828 360 828 406 828 406 828 360"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_151" CONTENT="i" HPOS="858" VPOS="361" WIDTH="5" HEIGHT="43" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="858 361 858 404 863 403 863 362"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_152" CONTENT="r" HPOS="887" VPOS="358" WIDTH="0" HEIGHT="45" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="887 358 887 403 887 403 887 358"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_153" CONTENT="i" HPOS="893" VPOS="357" WIDTH="0" HEIGHT="47" GC="0.9997">
                                <Shape>
                                    <Polygon POINTS="893 357 893 404 893 404 893 357"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_154" CONTENT="t" HPOS="916" VPOS="360" WIDTH="0" HEIGHT="46" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="916 360 916 406 916 406 916 360"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_155" CONTENT="u" HPOS="922" VPOS="362" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="922 362 922 406 922 406 922 362"/>
                                </Shape>
                            </Glyph>
                        </String>
                    </TextLine>

                    <TextLine ID="_3b7e08e5-884f-432b-a08f-7562f1cc76f9" HPOS="124" VPOS="422" WIDTH="802" HEIGHT="60" BASELINE="125 460 590 466 926 464" TAGREFS="TYPE_1">
                        <Shape>
                            <Polygon POINTS="125 460 124 467 143 474 144 474 145 474 205 469 240 476 241 476 242 476 264 471 319 478 320 478 389 473 422 480 423 480 512 471 543 481 544 481 545 481 649 472 674 482 675 482 676 482 718 482 718 482 719 482 733 474 747 482 748 482 749 482 779 477 820 482 821 482 868 473 925 473 926 464 926 438 903 431 902 431 901 431 835 432 834 432 823 437 768 431 767 431 703 435 671 425 670 425 650 425 649 425 648 425 627 435 589 431 588 431 544 435 479 435 466 428 465 428 464 428 378 434 361 424 361 424 360 424 359 424 358 424 341 432 331 425 330 425 329 425 328 425 327 425 316 428 289 422 288 422 125 423 125 460"/>
                        </Shape>
                        <String ID="segment_52" CONTENT="dei" HPOS="137" VPOS="423" WIDTH="45" HEIGHT="51" WC="0.9923">
                            <Shape>
                                <Polygon POINTS="137 423 137 472 182 471 182 423"/>
                            </Shape>
                            <Glyph ID="char_156" CONTENT="d" HPOS="137" VPOS="423" WIDTH="5" HEIGHT="51" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="137 423 137 472 142 474 142 423"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_157" CONTENT="e" HPOS="171" VPOS="423" WIDTH="6" HEIGHT="49" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="171 423 171 472 177 471 177 423"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_158" CONTENT="i" HPOS="182" VPOS="423" WIDTH="0" HEIGHT="48" GC="0.9768">
                                <Shape>
                                    <Polygon POINTS="182 423 182 471 182 471 182 423"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_53" HPOS="200"  VPOS="423" WIDTH="0"  HEIGHT="46"/>
                        <String ID="segment_54" CONTENT="ferebatur" HPOS="228" VPOS="422" WIDTH="126" HEIGHT="55" WC="0.9643">
                            <Shape>
                                <Polygon POINTS="228 422 228 474 354 476 354 426"/>
                            </Shape>
                            <Glyph ID="char_160" CONTENT="f" HPOS="228" VPOS="422" WIDTH="0" HEIGHT="52" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="228 422 228 474 228 474 228 422"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_161" CONTENT="e" HPOS="245" VPOS="422" WIDTH="0" HEIGHT="53" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="245 422 245 475 245 475 245 422"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_162" CONTENT="r" HPOS="268" VPOS="422" WIDTH="1" HEIGHT="49" GC="0.9684">
                                <Shape>
                                    <Polygon POINTS="269 422 268 471 268 471 269 422"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_163" CONTENT="e" HPOS="280" VPOS="422" WIDTH="6" HEIGHT="52" GC="0.9993">
                                <Shape>
                                    <Polygon POINTS="281 422 280 473 285 474 286 422"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_164" CONTENT="b" HPOS="303" VPOS="425" WIDTH="0" HEIGHT="51" GC="0.7112">
                                <Shape>
                                    <Polygon POINTS="303 425 303 476 303 476 303 425"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_165" CONTENT="a" HPOS="314" VPOS="428" WIDTH="0" HEIGHT="49" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="314 428 314 477 314 477 314 428"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_166" CONTENT="t" HPOS="331" VPOS="425" WIDTH="0" HEIGHT="52" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="331 425 331 477 331 477 331 425"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_167" CONTENT="u" HPOS="337" VPOS="429" WIDTH="6" HEIGHT="48" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="337 429 337 477 343 476 343 431"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_168" CONTENT="r" HPOS="354" VPOS="426" WIDTH="0" HEIGHT="50" GC="0.9997">
                                <Shape>
                                    <Polygon POINTS="354 426 354 476 354 476 354 426"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_55" HPOS="377"  VPOS="434" WIDTH="6"  HEIGHT="40"/>
                        <String ID="segment_56" CONTENT="super" HPOS="411" VPOS="430" WIDTH="92" HEIGHT="50" WC="0.9964">
                            <Shape>
                                <Polygon POINTS="411 432 411 478 503 472 503 435"/>
                            </Shape>
                            <Glyph ID="char_170" CONTENT="s" HPOS="411" VPOS="432" WIDTH="0" HEIGHT="46" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="411 432 411 478 411 478 411 432"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_171" CONTENT="u" HPOS="417" VPOS="431" WIDTH="6" HEIGHT="49" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="417 431 417 479 423 480 423 431"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_172" CONTENT="p" HPOS="440" VPOS="430" WIDTH="0" HEIGHT="48" GC="0.9994">
                                <Shape>
                                    <Polygon POINTS="440 430 440 478 440 478 440 430"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_173" CONTENT="e" HPOS="480" VPOS="435" WIDTH="0" HEIGHT="39" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="480 435 480 474 480 474 480 435"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_174" CONTENT="r" HPOS="497" VPOS="435" WIDTH="6" HEIGHT="38" GC="0.9828">
                                <Shape>
                                    <Polygon POINTS="497 435 497 473 503 472 503 435"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_57" HPOS="509"  VPOS="435" WIDTH="6"  HEIGHT="37"/>
                        <String ID="segment_58" CONTENT="aquas." HPOS="537" VPOS="432" WIDTH="92" HEIGHT="49" WC="1.0">
                            <Shape>
                                <Polygon POINTS="537 435 537 479 629 474 629 434"/>
                            </Shape>
                            <Glyph ID="char_176" CONTENT="a" HPOS="537" VPOS="435" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="537 435 537 479 537 479 537 435"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_177" CONTENT="q" HPOS="549" VPOS="435" WIDTH="0" HEIGHT="46" GC="0.9997">
                                <Shape>
                                    <Polygon POINTS="549 435 549 481 549 481 549 435"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_178" CONTENT="u" HPOS="566" VPOS="432" WIDTH="6" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="566 433 566 479 572 479 572 432"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_179" CONTENT="a" HPOS="595" VPOS="432" WIDTH="0" HEIGHT="45" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="595 432 595 477 595 477 595 432"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_180" CONTENT="s" HPOS="618" VPOS="434" WIDTH="0" HEIGHT="41" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="618 434 618 475 618 475 618 434"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_181" CONTENT="." HPOS="629" VPOS="434" WIDTH="0" HEIGHT="40" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="629 434 629 474 629 474 629 434"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_59" HPOS="641"  VPOS="426" WIDTH="5"  HEIGHT="47"/>
                        <String ID="segment_60" CONTENT="ititque" HPOS="692" VPOS="431" WIDTH="115" HEIGHT="51" WC="0.9611">
                            <Shape>
                                <Polygon POINTS="692 431 692 482 807 480 807 435"/>
                            </Shape>
                            <Glyph ID="char_183" CONTENT="i" HPOS="692" VPOS="431" WIDTH="0" HEIGHT="51" GC="0.9563">
                                <Shape>
                                    <Polygon POINTS="692 431 692 482 692 482 692 431"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_184" CONTENT="t" HPOS="698" VPOS="433" WIDTH="0" HEIGHT="49" GC="0.7717">
                                <Shape>
                                    <Polygon POINTS="698 433 698 482 698 482 698 433"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_185" CONTENT="i" HPOS="726" VPOS="434" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="726 434 726 478 726 478 726 434"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_186" CONTENT="t" HPOS="744" VPOS="432" WIDTH="5" HEIGHT="50" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="744 432 744 480 749 482 749 432"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_187" CONTENT="q" HPOS="755" VPOS="432" WIDTH="0" HEIGHT="49" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="755 432 755 481 755 481 755 432"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_188" CONTENT="u" HPOS="772" VPOS="431" WIDTH="6" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="772 431 772 478 778 477 778 432"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_189" CONTENT="e" HPOS="801" VPOS="435" WIDTH="6" HEIGHT="45" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="801 435 801 480 807 480 807 435"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_61" HPOS="818"  VPOS="436" WIDTH="6"  HEIGHT="46"/>
                        <String ID="segment_62" CONTENT="deus-" HPOS="841" VPOS="431" WIDTH="85" HEIGHT="47" WC="0.8642">
                            <Shape>
                                <Polygon POINTS="841 432 841 478 926 464 926 438"/>
                            </Shape>
                            <Glyph ID="char_191" CONTENT="d" HPOS="841" VPOS="432" WIDTH="0" HEIGHT="46" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="841 432 841 478 841 478 841 432"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_192" CONTENT="e" HPOS="875" VPOS="431" WIDTH="0" HEIGHT="42" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="875 431 875 473 875 473 875 431"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_193" CONTENT="u" HPOS="881" VPOS="431" WIDTH="6" HEIGHT="42" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="881 431 881 473 887 473 887 431"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_194" CONTENT="s" HPOS="915" VPOS="435" WIDTH="0" HEIGHT="38" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="915 435 915 473 915 473 915 435"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_195" CONTENT="-" HPOS="926" VPOS="438" WIDTH="0" HEIGHT="26" GC="0.3213">
                                <Shape>
                                    <Polygon POINTS="926 438 926 464 926 464 926 438"/>
                                </Shape>
                            </Glyph>
                        </String>
                    </TextLine>

                    <TextLine ID="_27eff25f-b09a-4e1c-9ff3-8737df46d1e2" HPOS="122" VPOS="490" WIDTH="822" HEIGHT="55" BASELINE="123 539 465 534 944 537" TAGREFS="TYPE_1">
                        <Shape>
                            <Polygon POINTS="123 539 123 545 944 545 944 537 943 505 739 504 712 490 711 490 682 490 681 490 680 490 679 490 657 504 602 490 601 490 600 490 476 504 427 490 426 490 425 490 362 496 351 490 350 490 311 490 310 490 309 490 270 504 219 490 218 490 217 490 216 490 176 504 147 490 146 490 145 490 144 490 122 501 123 539"/>
                        </Shape>
                        <String ID="segment_63" CONTENT="iat" HPOS="152" VPOS="493" WIDTH="42" HEIGHT="52" WC="0.9083">
                            <Shape>
                                <Polygon POINTS="152 493 153 545 194 545 193 498"/>
                            </Shape>
                            <Glyph ID="char_196" CONTENT="i" HPOS="152" VPOS="493" WIDTH="1" HEIGHT="52" GC="0.9694">
                                <Shape>
                                    <Polygon POINTS="152 493 153 545 153 545 152 493"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_197" CONTENT="a" HPOS="175" VPOS="504" WIDTH="1" HEIGHT="41" GC="0.986">
                                <Shape>
                                    <Polygon POINTS="175 504 176 545 176 545 175 504"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_198" CONTENT="t" HPOS="193" VPOS="498" WIDTH="1" HEIGHT="47" GC="0.7695">
                                <Shape>
                                    <Polygon POINTS="193 498 194 545 194 545 193 498"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_64" HPOS="199"  VPOS="494" WIDTH="7"  HEIGHT="51"/>
                        <String ID="segment_65" CONTENT="lup." HPOS="229" VPOS="493" WIDTH="60" HEIGHT="52" WC="0.9934">
                            <Shape>
                                <Polygon POINTS="229 493 230 545 289 545 288 497"/>
                            </Shape>
                            <Glyph ID="char_200" CONTENT="l" HPOS="229" VPOS="493" WIDTH="1" HEIGHT="52" GC="0.9998">
                                <Shape>
                                    <Polygon POINTS="229 493 230 545 230 545 229 493"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_201" CONTENT="u" HPOS="235" VPOS="494" WIDTH="1" HEIGHT="51" GC="0.993">
                                <Shape>
                                    <Polygon POINTS="235 494 236 545 236 545 235 494"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_202" CONTENT="p" HPOS="252" VPOS="499" WIDTH="7" HEIGHT="46" GC="0.9844">
                                <Shape>
                                    <Polygon POINTS="252 499 253 545 259 545 258 501"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_203" CONTENT="." HPOS="288" VPOS="497" WIDTH="1" HEIGHT="48" GC="0.9964">
                                <Shape>
                                    <Polygon POINTS="288 497 289 545 289 545 288 497"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_66" HPOS="294"  VPOS="493" WIDTH="7"  HEIGHT="52"/>
                        <String ID="segment_67" CONTENT="Q" HPOS="311" VPOS="490" WIDTH="1" HEIGHT="55" WC="0.9543">
                            <Shape>
                                <Polygon POINTS="311 490 312 545 312 545 311 490"/>
                            </Shape>
                            <Glyph ID="char_205" CONTENT="Q" HPOS="311" VPOS="490" WIDTH="1" HEIGHT="55" GC="0.9543">
                                <Shape>
                                    <Polygon POINTS="311 490 312 545 312 545 311 490"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_68" HPOS="377"  VPOS="494" WIDTH="7"  HEIGHT="51"/>
                        <String ID="segment_69" CONTENT="faa" HPOS="406" VPOS="490" WIDTH="72" HEIGHT="55" WC="0.9817">
                            <Shape>
                                <Polygon POINTS="406 492 407 545 478 545 478 504"/>
                            </Shape>
                            <Glyph ID="char_207" CONTENT="f" HPOS="406" VPOS="492" WIDTH="1" HEIGHT="53" GC="0.945">
                                <Shape>
                                    <Polygon POINTS="406 492 407 545 407 545 406 492"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_208" CONTENT="a" HPOS="424" VPOS="490" WIDTH="1" HEIGHT="55" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="424 490 425 545 425 545 424 490"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_209" CONTENT="a" HPOS="478" VPOS="504" WIDTH="0" HEIGHT="41" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="478 504 478 545 478 545 478 504"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_70" HPOS="490"  VPOS="502" WIDTH="0"  HEIGHT="43"/>
                        <String ID="segment_71" CONTENT="es" HPOS="520" VPOS="496" WIDTH="23" HEIGHT="49" WC="0.9161">
                            <Shape>
                                <Polygon POINTS="520 499 520 545 543 545 543 496"/>
                            </Shape>
                            <Glyph ID="char_211" CONTENT="e" HPOS="520" VPOS="499" WIDTH="0" HEIGHT="46" GC="0.8333">
                                <Shape>
                                    <Polygon POINTS="520 499 520 545 520 545 520 499"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_212" CONTENT="s" HPOS="543" VPOS="496" WIDTH="0" HEIGHT="49" GC="0.9988">
                                <Shape>
                                    <Polygon POINTS="543 496 543 545 543 545 543 496"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_72" HPOS="573"  VPOS="493" WIDTH="0"  HEIGHT="52"/>
                        <String ID="segment_73" CONTENT="lup." HPOS="597" VPOS="490" WIDTH="53" HEIGHT="55" WC="0.9996">
                            <Shape>
                                <Polygon POINTS="597 490 597 545 650 545 650 502"/>
                            </Shape>
                            <Glyph ID="char_214" CONTENT="l" HPOS="597" VPOS="490" WIDTH="0" HEIGHT="55" GC="0.9994">
                                <Shape>
                                    <Polygon POINTS="597 490 597 545 597 545 597 490"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_215" CONTENT="u" HPOS="603" VPOS="490" WIDTH="0" HEIGHT="55" GC="0.9994">
                                <Shape>
                                    <Polygon POINTS="603 490 603 545 603 545 603 490"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_216" CONTENT="p" HPOS="620" VPOS="495" WIDTH="0" HEIGHT="50" GC="0.9995">
                                <Shape>
                                    <Polygon POINTS="620 495 620 545 620 545 620 495"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_217" CONTENT="." HPOS="650" VPOS="502" WIDTH="0" HEIGHT="43" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="650 502 650 545 650 545 650 502"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_74" HPOS="656"  VPOS="501" WIDTH="6"  HEIGHT="44"/>
                        <String ID="segment_75" CONTENT="Gt" HPOS="680" VPOS="490" WIDTH="47" HEIGHT="55" WC="0.6622">
                            <Shape>
                                <Polygon POINTS="680 490 680 545 727 545 727 498"/>
                            </Shape>
                            <Glyph ID="char_219" CONTENT="G" HPOS="680" VPOS="490" WIDTH="0" HEIGHT="55" GC="0.7552">
                                <Shape>
                                    <Polygon POINTS="680 490 680 545 680 545 680 490"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_220" CONTENT="t" HPOS="727" VPOS="498" WIDTH="0" HEIGHT="47" GC="0.5693">
                                <Shape>
                                    <Polygon POINTS="727 498 727 545 727 545 727 498"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_76" HPOS="739"  VPOS="504" WIDTH="6"  HEIGHT="41"/>
                        <String ID="segment_77" CONTENT="uinint" HPOS="762" VPOS="504" WIDTH="77" HEIGHT="41" WC="0.7688">
                            <Shape>
                                <Polygon POINTS="762 504 762 545 839 545 839 504"/>
                            </Shape>
                            <Glyph ID="char_222" CONTENT="u" HPOS="762" VPOS="504" WIDTH="0" HEIGHT="41" GC="0.9938">
                                <Shape>
                                    <Polygon POINTS="762 504 762 545 762 545 762 504"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_223" CONTENT="i" HPOS="780" VPOS="504" WIDTH="0" HEIGHT="41" GC="0.5528">
                                <Shape>
                                    <Polygon POINTS="780 504 780 545 780 545 780 504"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_224" CONTENT="n" HPOS="786" VPOS="504" WIDTH="0" HEIGHT="41" GC="0.9872">
                                <Shape>
                                    <Polygon POINTS="786 504 786 545 786 545 786 504"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_225" CONTENT="i" HPOS="816" VPOS="504" WIDTH="0" HEIGHT="41" GC="0.6496">
                                <Shape>
                                    <Polygon POINTS="816 504 816 545 816 545 816 504"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_226" CONTENT="n" HPOS="822" VPOS="504" WIDTH="0" HEIGHT="41" GC="0.6887">
                                <Shape>
                                    <Polygon POINTS="822 504 822 545 822 545 822 504"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_227" CONTENT="t" HPOS="839" VPOS="504" WIDTH="0" HEIGHT="41" GC="0.7409">
                                <Shape>
                                    <Polygon POINTS="839 504 839 545 839 545 839 504"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_78" HPOS="851"  VPOS="505" WIDTH="0"  HEIGHT="40"/>
                        <String ID="segment_79" CONTENT="dega" HPOS="875" VPOS="505" WIDTH="69" HEIGHT="40" WC="0.6769">
                            <Shape>
                                <Polygon POINTS="875 505 875 545 944 545 944 537"/>
                            </Shape>
                            <Glyph ID="char_229" CONTENT="d" HPOS="875" VPOS="505" WIDTH="0" HEIGHT="40" GC="0.7518">
                                <Shape>
                                    <Polygon POINTS="875 505 875 545 875 545 875 505"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_230" CONTENT="e" HPOS="905" VPOS="505" WIDTH="0" HEIGHT="40" GC="0.684">
                                <Shape>
                                    <Polygon POINTS="905 505 905 545 905 545 905 505"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_231" CONTENT="g" HPOS="916" VPOS="505" WIDTH="0" HEIGHT="40" GC="0.8885">
                                <Shape>
                                    <Polygon POINTS="916 505 916 545 916 545 916 505"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_232" CONTENT="a" HPOS="944" VPOS="537" WIDTH="0" HEIGHT="8" GC="0.3834">
                                <Shape>
                                    <Polygon POINTS="944 537 944 545 944 545 944 537"/>
                                </Shape>
                            </Glyph>
                        </String>
                    </TextLine>

                    <TextLine ID="_a190faf4-7329-4fc5-9bd5-798b5ca46cee" HPOS="123" VPOS="567" WIDTH="816" HEIGHT="53" BASELINE="124 611 487 606 939 608" TAGREFS="TYPE_1">
                        <Shape>
                            <Polygon POINTS="124 611 124 615 414 620 415 620 416 620 417 620 424 615 514 619 515 619 558 614 671 614 680 619 681 619 682 619 683 620 761 620 761 619 762 619 763 619 771 615 826 618 827 618 828 618 839 614 857 619 857 619 858 619 938 613 939 608 937 573 889 578 876 572 875 572 874 572 853 576 824 567 823 567 771 567 771 567 770 567 738 577 706 570 705 570 704 570 687 577 657 570 657 570 656 570 655 570 640 579 606 572 605 572 573 579 493 567 492 567 363 580 317 575 316 575 233 580 123 568 124 611"/>
                        </Shape>
                        <String ID="segment_80" CONTENT="lucem" HPOS="145" VPOS="570" WIDTH="73" HEIGHT="47" WC="0.9982">
                            <Shape>
                                <Polygon POINTS="145 570 146 615 218 617 218 578"/>
                            </Shape>
                            <Glyph ID="char_233" CONTENT="l" HPOS="145" VPOS="570" WIDTH="1" HEIGHT="45" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="145 570 146 615 146 615 145 570"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_234" CONTENT="u" HPOS="151" VPOS="571" WIDTH="1" HEIGHT="44" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="151 571 152 615 152 615 151 571"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_235" CONTENT="c" HPOS="178" VPOS="574" WIDTH="1" HEIGHT="42" GC="0.9957">
                                <Shape>
                                    <Polygon POINTS="178 574 179 616 179 616 178 574"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_236" CONTENT="e" HPOS="196" VPOS="576" WIDTH="0" HEIGHT="40" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="196 576 196 616 196 616 196 576"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_237" CONTENT="m" HPOS="218" VPOS="578" WIDTH="0" HEIGHT="39" GC="0.9954">
                                <Shape>
                                    <Polygon POINTS="218 578 218 617 218 617 218 578"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_81" HPOS="240"  VPOS="579" WIDTH="5"  HEIGHT="38"/>
                        <String ID="segment_82" CONTENT="quod" HPOS="262" VPOS="576" WIDTH="66" HEIGHT="43" WC="0.9991">
                            <Shape>
                                <Polygon POINTS="262 578 262 617 328 619 328 576"/>
                            </Shape>
                            <Glyph ID="char_239" CONTENT="q" HPOS="262" VPOS="578" WIDTH="0" HEIGHT="39" GC="0.9964">
                                <Shape>
                                    <Polygon POINTS="262 578 262 617 262 617 262 578"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_240" CONTENT="u" HPOS="284" VPOS="577" WIDTH="0" HEIGHT="41" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="284 577 284 618 284 618 284 577"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_241" CONTENT="o" HPOS="300" VPOS="576" WIDTH="6" HEIGHT="42" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="300 576 300 618 306 618 306 576"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_242" CONTENT="d" HPOS="323" VPOS="576" WIDTH="5" HEIGHT="43" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="323 576 323 618 328 619 328 576"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_83" HPOS="350"  VPOS="579" WIDTH="6"  HEIGHT="40"/>
                        <String ID="segment_84" CONTENT="esset" HPOS="383" VPOS="571" WIDTH="72" HEIGHT="49" WC="0.9998">
                            <Shape>
                                <Polygon POINTS="383 578 383 619 455 616 454 571"/>
                            </Shape>
                            <Glyph ID="char_244" CONTENT="e" HPOS="383" VPOS="578" WIDTH="0" HEIGHT="41" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="383 578 383 619 383 619 383 578"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_245" CONTENT="s" HPOS="400" VPOS="576" WIDTH="5" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="400 576 400 620 405 620 405 576"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_246" CONTENT="s" HPOS="422" VPOS="574" WIDTH="0" HEIGHT="42" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="422 574 422 616 422 616 422 574"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_247" CONTENT="e" HPOS="437" VPOS="572" WIDTH="7" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="437 572 438 616 444 616 443 572"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_248" CONTENT="t" HPOS="454" VPOS="571" WIDTH="1" HEIGHT="45" GC="0.9992">
                                <Shape>
                                    <Polygon POINTS="454 571 455 616 455 616 454 571"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_85" HPOS="470"  VPOS="569" WIDTH="1"  HEIGHT="48"/>
                        <String ID="segment_86" CONTENT="ona." HPOS="504" VPOS="569" WIDTH="67" HEIGHT="50" WC="0.9998">
                            <Shape>
                                <Polygon POINTS="504 569 504 619 571 614 571 579"/>
                            </Shape>
                            <Glyph ID="char_250" CONTENT="o" HPOS="504" VPOS="569" WIDTH="6" HEIGHT="50" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="504 569 504 619 510 619 510 570"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_251" CONTENT="n" HPOS="543" VPOS="575" WIDTH="0" HEIGHT="41" GC="0.9995">
                                <Shape>
                                    <Polygon POINTS="543 575 543 616 543 616 543 575"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_252" CONTENT="a" HPOS="554" VPOS="576" WIDTH="0" HEIGHT="38" GC="0.9998">
                                <Shape>
                                    <Polygon POINTS="554 576 554 614 554 614 554 576"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_253" CONTENT="." HPOS="571" VPOS="579" WIDTH="0" HEIGHT="35" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="571 579 571 614 571 614 571 579"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_87" HPOS="582"  VPOS="576" WIDTH="5"  HEIGHT="38"/>
                        <String ID="segment_88" CONTENT="&amp;" HPOS="626" VPOS="576" WIDTH="0" HEIGHT="38" WC="0.9085">
                            <Shape>
                                <Polygon POINTS="626 576 626 614 626 614 626 576"/>
                            </Shape>
                            <Glyph ID="char_255" CONTENT="&amp;" HPOS="626" VPOS="576" WIDTH="0" HEIGHT="38" GC="0.9085">
                                <Shape>
                                    <Polygon POINTS="626 576 626 614 626 614 626 576"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_89" HPOS="631"  VPOS="577" WIDTH="11"  HEIGHT="37"/>
                        <String ID="segment_90" CONTENT="diuisit" HPOS="659" VPOS="567" WIDTH="110" HEIGHT="53" WC="1.0">
                            <Shape>
                                <Polygon POINTS="659 570 659 614 769 616 769 567"/>
                            </Shape>
                            <Glyph ID="char_257" CONTENT="d" HPOS="659" VPOS="570" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="659 570 659 614 659 614 659 570"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_258" CONTENT="i" HPOS="681" VPOS="576" WIDTH="0" HEIGHT="43" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="681 576 681 619 681 619 681 576"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_259" CONTENT="u" HPOS="692" VPOS="573" WIDTH="5" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="692 575 692 620 697 620 697 573"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_260" CONTENT="i" HPOS="714" VPOS="572" WIDTH="0" HEIGHT="48" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="714 572 714 620 714 620 714 572"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_261" CONTENT="s" HPOS="736" VPOS="576" WIDTH="5" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="736 577 736 620 741 620 741 576"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_262" CONTENT="i" HPOS="747" VPOS="574" WIDTH="0" HEIGHT="46" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="747 574 747 620 747 620 747 574"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_263" CONTENT="t" HPOS="769" VPOS="567" WIDTH="0" HEIGHT="49" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="769 567 769 616 769 616 769 567"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_91" HPOS="780"  VPOS="567" WIDTH="0"  HEIGHT="48"/>
                        <String ID="segment_92" CONTENT="lucem" HPOS="808" VPOS="567" WIDTH="71" HEIGHT="52" WC="0.9998">
                            <Shape>
                                <Polygon POINTS="808 567 808 617 879 617 879 573"/>
                            </Shape>
                            <Glyph ID="char_265" CONTENT="l" HPOS="808" VPOS="567" WIDTH="0" HEIGHT="50" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="808 567 808 617 808 617 808 567"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_266" CONTENT="u" HPOS="813" VPOS="567" WIDTH="0" HEIGHT="50" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="813 567 813 617 813 617 813 567"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_267" CONTENT="c" HPOS="841" VPOS="572" WIDTH="0" HEIGHT="43" GC="0.9997">
                                <Shape>
                                    <Polygon POINTS="841 572 841 615 841 615 841 572"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_268" CONTENT="e" HPOS="857" VPOS="575" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="857 575 857 619 857 619 857 575"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_269" CONTENT="m" HPOS="879" VPOS="573" WIDTH="0" HEIGHT="44" GC="0.9993">
                                <Shape>
                                    <Polygon POINTS="879 573 879 617 879 617 879 573"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_93" HPOS="901"  VPOS="576" WIDTH="6"  HEIGHT="40"/>
                        <String ID="segment_94" CONTENT="aa" HPOS="929" VPOS="574" WIDTH="10" HEIGHT="40" WC="0.7047">
                            <Shape>
                                <Polygon POINTS="929 574 929 614 939 608 939 607"/>
                            </Shape>
                            <Glyph ID="char_271" CONTENT="a" HPOS="929" VPOS="574" WIDTH="0" HEIGHT="40" GC="0.9962">
                                <Shape>
                                    <Polygon POINTS="929 574 929 614 929 614 929 574"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_272" CONTENT="a" HPOS="939" VPOS="607" WIDTH="0" HEIGHT="1" GC="0.4132">
                                <Shape>
                                    <Polygon POINTS="939 607 939 608 939 608 939 607"/>
                                </Shape>
                            </Glyph>
                        </String>
                    </TextLine>

                    <TextLine ID="_0cf879ea-3fea-43f8-a96b-2b69db216c07" HPOS="123" VPOS="634" WIDTH="810" HEIGHT="63" BASELINE="123 675 933 682" TAGREFS="TYPE_1">
                        <Shape>
                            <Polygon POINTS="123 675 123 688 256 692 257 692 257 692 258 692 272 684 292 684 324 695 325 695 326 696 389 696 389 695 390 695 400 690 411 695 412 695 413 695 491 691 505 696 506 696 507 696 508 696 509 696 525 686 537 692 538 692 539 692 571 689 589 694 590 694 590 694 695 688 716 696 717 696 718 696 719 696 726 692 747 697 748 697 790 689 850 693 851 693 932 689 933 682 931 650 860 653 828 646 827 646 790 653 781 647 780 647 780 647 779 647 739 650 706 644 705 644 704 644 680 652 569 638 568 638 567 638 566 638 551 648 488 643 487 643 486 643 475 649 442 637 441 637 389 636 388 636 387 636 353 649 326 635 325 635 324 635 323 635 295 649 271 649 225 634 224 634 183 634 182 634 181 634 180 634 165 643 151 641 150 641 123 646 123 675"/>
                        </Shape>
                        <String ID="segment_95" CONTENT="teneris." HPOS="142" VPOS="634" WIDTH="133" HEIGHT="57" WC="0.932">
                            <Shape>
                                <Polygon POINTS="142 642 142 689 275 684 275 649"/>
                            </Shape>
                            <Glyph ID="char_273" CONTENT="t" HPOS="142" VPOS="642" WIDTH="0" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="142 642 142 689 142 689 142 642"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_274" CONTENT="e" HPOS="161" VPOS="642" WIDTH="0" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="161 642 161 689 161 689 161 642"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_275" CONTENT="n" HPOS="186" VPOS="634" WIDTH="0" HEIGHT="56" GC="0.9368">
                                <Shape>
                                    <Polygon POINTS="186 634 186 690 186 690 186 634"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_276" CONTENT="e" HPOS="199" VPOS="634" WIDTH="6" HEIGHT="56" GC="0.9995">
                                <Shape>
                                    <Polygon POINTS="199 634 199 690 205 690 205 634"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_277" CONTENT="r" HPOS="224" VPOS="634" WIDTH="0" HEIGHT="57" GC="0.8085">
                                <Shape>
                                    <Polygon POINTS="224 634 224 691 224 691 224 634"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_278" CONTENT="i" HPOS="237" VPOS="638" WIDTH="0" HEIGHT="53" GC="0.99">
                                <Shape>
                                    <Polygon POINTS="237 638 237 691 237 691 237 638"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_279" CONTENT="s" HPOS="262" VPOS="646" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="262 646 262 690 262 690 262 646"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_280" CONTENT="." HPOS="275" VPOS="649" WIDTH="0" HEIGHT="35" GC="0.7216">
                                <Shape>
                                    <Polygon POINTS="275 649 275 684 275 684 275 649"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_96" HPOS="281"  VPOS="649" WIDTH="7"  HEIGHT="35"/>
                        <String ID="segment_97" CONTENT="Appellauitque" HPOS="294" VPOS="636" WIDTH="260" HEIGHT="60" WC="0.9702">
                            <Shape>
                                <Polygon POINTS="294 649 294 685 554 691 554 646"/>
                            </Shape>
                            <Glyph ID="char_282" CONTENT="A" HPOS="294" VPOS="649" WIDTH="0" HEIGHT="36" GC="0.9996">
                                <Shape>
                                    <Polygon POINTS="294 649 294 685 294 685 294 649"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_283" CONTENT="p" HPOS="338" VPOS="641" WIDTH="0" HEIGHT="55" GC="0.772">
                                <Shape>
                                    <Polygon POINTS="338 641 338 696 338 696 338 641"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_284" CONTENT="p" HPOS="364" VPOS="645" WIDTH="0" HEIGHT="51" GC="0.9855">
                                <Shape>
                                    <Polygon POINTS="364 645 364 696 364 696 364 645"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_285" CONTENT="e" HPOS="408" VPOS="636" WIDTH="0" HEIGHT="58" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="408 636 408 694 408 694 408 636"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_286" CONTENT="l" HPOS="421" VPOS="637" WIDTH="0" HEIGHT="58" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="421 637 421 695 421 695 421 637"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_287" CONTENT="l" HPOS="433" VPOS="637" WIDTH="0" HEIGHT="57" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="433 637 433 694 433 694 433 637"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_288" CONTENT="a" HPOS="446" VPOS="639" WIDTH="0" HEIGHT="54" GC="0.987">
                                <Shape>
                                    <Polygon POINTS="446 639 446 693 446 693 446 639"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_289" CONTENT="u" HPOS="459" VPOS="643" WIDTH="0" HEIGHT="50" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="459 643 459 693 459 693 459 643"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_290" CONTENT="i" HPOS="478" VPOS="647" WIDTH="0" HEIGHT="45" GC="0.9868">
                                <Shape>
                                    <Polygon POINTS="478 647 478 692 478 692 478 647"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_291" CONTENT="t" HPOS="490" VPOS="643" WIDTH="0" HEIGHT="48" GC="0.9991">
                                <Shape>
                                    <Polygon POINTS="490 643 490 691 490 691 490 643"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_292" CONTENT="q" HPOS="497" VPOS="644" WIDTH="0" HEIGHT="49" GC="0.8854">
                                <Shape>
                                    <Polygon POINTS="497 644 497 693 497 693 497 644"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_293" CONTENT="u" HPOS="516" VPOS="645" WIDTH="6" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="516 645 516 692 522 688 522 646"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_294" CONTENT="e" HPOS="548" VPOS="646" WIDTH="6" HEIGHT="45" GC="0.9968">
                                <Shape>
                                    <Polygon POINTS="548 648 548 691 554 691 554 646"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_98" HPOS="560"  VPOS="638" WIDTH="7"  HEIGHT="52"/>
                        <String ID="segment_99" CONTENT="lucem" HPOS="586" VPOS="640" WIDTH="82" HEIGHT="54" WC="0.8204">
                            <Shape>
                                <Polygon POINTS="586 640 586 693 668 690 668 651"/>
                            </Shape>
                            <Glyph ID="char_296" CONTENT="l" HPOS="586" VPOS="640" WIDTH="0" HEIGHT="53" GC="0.6422">
                                <Shape>
                                    <Polygon POINTS="586 640 586 693 586 693 586 640"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_297" CONTENT="u" HPOS="592" VPOS="641" WIDTH="6" HEIGHT="53" GC="0.9997">
                                <Shape>
                                    <Polygon POINTS="592 641 592 694 598 694 598 642"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_298" CONTENT="c" HPOS="624" VPOS="645" WIDTH="0" HEIGHT="47" GC="0.4603">
                                <Shape>
                                    <Polygon POINTS="624 645 624 692 624 692 624 645"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_299" CONTENT="e" HPOS="643" VPOS="647" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="643 647 643 691 643 691 643 647"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_300" CONTENT="m" HPOS="662" VPOS="650" WIDTH="6" HEIGHT="40" GC="0.9997">
                                <Shape>
                                    <Polygon POINTS="662 650 662 690 668 690 668 651"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_100" HPOS="687"  VPOS="650" WIDTH="0"  HEIGHT="38"/>
                        <String ID="segment_101" CONTENT="diem." HPOS="712" VPOS="645" WIDTH="95" HEIGHT="50" WC="0.9991">
                            <Shape>
                                <Polygon POINTS="712 645 712 694 807 690 807 650"/>
                            </Shape>
                            <Glyph ID="char_302" CONTENT="d" HPOS="712" VPOS="645" WIDTH="0" HEIGHT="49" GC="0.9998">
                                <Shape>
                                    <Polygon POINTS="712 645 712 694 712 694 712 645"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_303" CONTENT="i" HPOS="731" VPOS="649" WIDTH="0" HEIGHT="44" GC="0.9958">
                                <Shape>
                                    <Polygon POINTS="731 649 731 693 731 693 731 649"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_304" CONTENT="e" HPOS="757" VPOS="649" WIDTH="0" HEIGHT="46" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="757 649 757 695 757 695 757 649"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_305" CONTENT="m" HPOS="776" VPOS="647" WIDTH="6" HEIGHT="45" GC="0.9998">
                                <Shape>
                                    <Polygon POINTS="776 647 776 692 782 691 782 648"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_306" CONTENT="." HPOS="801" VPOS="650" WIDTH="6" HEIGHT="40" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="801 651 801 690 807 690 807 650"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_102" HPOS="814"  VPOS="647" WIDTH="6"  HEIGHT="44"/>
                        <String ID="segment_103" CONTENT="et" HPOS="845" VPOS="650" WIDTH="19" HEIGHT="43" WC="0.9999">
                            <Shape>
                                <Polygon POINTS="845 650 845 693 864 692 864 653"/>
                            </Shape>
                            <Glyph ID="char_308" CONTENT="e" HPOS="845" VPOS="650" WIDTH="7" HEIGHT="43" GC="0.9998">
                                <Shape>
                                    <Polygon POINTS="845 650 845 693 852 693 852 651"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_309" CONTENT="t" HPOS="864" VPOS="653" WIDTH="0" HEIGHT="39" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="864 653 864 692 864 692 864 653"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_104" HPOS="877"  VPOS="652" WIDTH="0"  HEIGHT="40"/>
                        <String ID="segment_105" CONTENT="te-" HPOS="902" VPOS="650" WIDTH="31" HEIGHT="40" WC="0.7649">
                            <Shape>
                                <Polygon POINTS="902 651 902 690 933 682 933 682"/>
                            </Shape>
                            <Glyph ID="char_311" CONTENT="t" HPOS="902" VPOS="651" WIDTH="0" HEIGHT="39" GC="0.9949">
                                <Shape>
                                    <Polygon POINTS="902 651 902 690 902 690 902 651"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_312" CONTENT="e" HPOS="921" VPOS="650" WIDTH="0" HEIGHT="40" GC="0.9716">
                                <Shape>
                                    <Polygon POINTS="921 650 921 690 921 690 921 650"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_313" CONTENT="-" HPOS="933" VPOS="682" WIDTH="0" HEIGHT="0" GC="0.3282">
                                <Shape>
                                    <Polygon POINTS="933 682 933 682 933 682 933 682"/>
                                </Shape>
                            </Glyph>
                        </String>
                    </TextLine>

                    <TextLine ID="_d999b093-02cb-4355-8585-3fbe3e960f25" HPOS="126" VPOS="713" WIDTH="742" HEIGHT="56" BASELINE="126 752 523 754 868 748" TAGREFS="TYPE_1">
                        <Shape>
                            <Polygon POINTS="126 760 193 766 194 766 257 761 290 769 291 769 292 769 345 764 361 768 362 768 363 768 364 768 389 760 421 760 431 767 432 767 433 767 434 767 490 764 504 768 505 768 506 769 557 769 557 768 558 768 559 768 571 759 620 766 621 766 622 766 648 759 680 767 681 767 682 768 747 768 747 767 748 767 764 760 797 763 798 763 823 758 852 766 853 766 854 766 855 766 868 760 868 748 865 713 831 722 755 718 754 718 716 723 704 717 703 717 702 717 659 724 579 724 556 718 555 718 554 718 553 718 541 724 513 717 512 717 511 717 467 723 455 715 454 715 453 715 423 715 422 715 421 715 420 715 408 724 342 719 342 719 252 725 233 718 232 718 231 718 230 718 217 722 202 716 201 716 200 716 144 720 127 716 126 752 126 760"/>
                        </Shape>
                        <String ID="segment_106" CONTENT="Lneras" HPOS="126" VPOS="716" WIDTH="113" HEIGHT="50" WC="0.9266">
                            <Shape>
                                <Polygon POINTS="126 752 126 752 239 762 239 720"/>
                            </Shape>
                            <Glyph ID="char_314" CONTENT="L" HPOS="126" VPOS="752" WIDTH="0" HEIGHT="0" GC="0.6208">
                                <Shape>
                                    <Polygon POINTS="126 752 126 752 126 752 126 752"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_315" CONTENT="n" HPOS="154" VPOS="719" WIDTH="0" HEIGHT="44" GC="0.9399">
                                <Shape>
                                    <Polygon POINTS="154 719 154 763 154 763 154 719"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_316" CONTENT="e" HPOS="171" VPOS="718" WIDTH="0" HEIGHT="46" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="171 718 171 764 171 764 171 718"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_317" CONTENT="r" HPOS="194" VPOS="716" WIDTH="0" HEIGHT="50" GC="0.9991">
                                <Shape>
                                    <Polygon POINTS="194 716 194 766 194 766 194 716"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_318" CONTENT="a" HPOS="216" VPOS="722" WIDTH="0" HEIGHT="42" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="216 722 216 764 216 764 216 722"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_319" CONTENT="s" HPOS="233" VPOS="718" WIDTH="6" HEIGHT="45" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="233 718 233 763 239 762 239 720"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_107" HPOS="244"  VPOS="722" WIDTH="6"  HEIGHT="40"/>
                        <String ID="segment_108" CONTENT="noctem." HPOS="284" VPOS="720" WIDTH="118" HEIGHT="49" WC="0.9827">
                            <Shape>
                                <Polygon POINTS="284 723 284 768 402 760 402 724"/>
                            </Shape>
                            <Glyph ID="char_321" CONTENT="n" HPOS="284" VPOS="723" WIDTH="0" HEIGHT="45" GC="0.9571">
                                <Shape>
                                    <Polygon POINTS="284 723 284 768 284 768 284 723"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_322" CONTENT="o" HPOS="289" VPOS="722" WIDTH="6" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="289 723 289 769 295 769 295 722"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_323" CONTENT="c" HPOS="323" VPOS="720" WIDTH="0" HEIGHT="46" GC="0.9299">
                                <Shape>
                                    <Polygon POINTS="323 720 323 766 323 766 323 720"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_324" CONTENT="t" HPOS="334" VPOS="720" WIDTH="0" HEIGHT="45" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="334 720 334 765 334 765 334 720"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_325" CONTENT="e" HPOS="351" VPOS="720" WIDTH="6" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="351 720 351 765 357 767 357 720"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_326" CONTENT="m" HPOS="374" VPOS="721" WIDTH="0" HEIGHT="44" GC="0.9998">
                                <Shape>
                                    <Polygon POINTS="374 721 374 765 374 765 374 721"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_327" CONTENT="." HPOS="396" VPOS="723" WIDTH="6" HEIGHT="37" GC="0.9918">
                                <Shape>
                                    <Polygon POINTS="396 723 396 760 402 760 402 724"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_109" HPOS="407"  VPOS="720" WIDTH="6"  HEIGHT="40"/>
                        <String ID="segment_110" CONTENT="factuque" HPOS="441" VPOS="715" WIDTH="130" HEIGHT="54" WC="0.9879">
                            <Shape>
                                <Polygon POINTS="441 715 441 767 571 759 570 722"/>
                            </Shape>
                            <Glyph ID="char_329" CONTENT="f" HPOS="441" VPOS="715" WIDTH="0" HEIGHT="52" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="441 715 441 767 441 767 441 715"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_330" CONTENT="a" HPOS="458" VPOS="717" WIDTH="0" HEIGHT="49" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="458 717 458 766 458 766 458 717"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_331" CONTENT="c" HPOS="475" VPOS="722" WIDTH="0" HEIGHT="43" GC="0.9992">
                                <Shape>
                                    <Polygon POINTS="475 722 475 765 475 765 475 722"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_332" CONTENT="t" HPOS="492" VPOS="720" WIDTH="0" HEIGHT="45" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="492 720 492 765 492 765 492 720"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_333" CONTENT="u" HPOS="498" VPOS="718" WIDTH="5" HEIGHT="50" GC="0.9046">
                                <Shape>
                                    <Polygon POINTS="498 719 498 766 503 768 503 718"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_334" CONTENT="q" HPOS="514" VPOS="717" WIDTH="0" HEIGHT="52" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="514 717 514 769 514 769 514 717"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_335" CONTENT="u" HPOS="530" VPOS="721" WIDTH="7" HEIGHT="48" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="530 721 531 769 537 769 536 723"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_336" CONTENT="e" HPOS="564" VPOS="720" WIDTH="7" HEIGHT="43" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="564 720 565 763 571 759 570 722"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_111" HPOS="575"  VPOS="723" WIDTH="7"  HEIGHT="38"/>
                        <String ID="segment_112" CONTENT="est" HPOS="603" VPOS="724" WIDTH="41" HEIGHT="41" WC="1.0">
                            <Shape>
                                <Polygon POINTS="603 724 604 764 644 760 643 724"/>
                            </Shape>
                            <Glyph ID="char_338" CONTENT="e" HPOS="603" VPOS="724" WIDTH="7" HEIGHT="41" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="603 724 604 764 610 765 609 724"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_339" CONTENT="s" HPOS="626" VPOS="724" WIDTH="1" HEIGHT="41" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="626 724 627 765 627 765 626 724"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_340" CONTENT="t" HPOS="637" VPOS="724" WIDTH="7" HEIGHT="38" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="637 724 638 762 644 760 643 724"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_113" HPOS="654"  VPOS="724" WIDTH="1"  HEIGHT="37"/>
                        <String ID="segment_114" CONTENT="uespere" HPOS="671" VPOS="717" WIDTH="136" HEIGHT="51" WC="0.9992">
                            <Shape>
                                <Polygon POINTS="671 722 672 765 807 761 806 721"/>
                            </Shape>
                            <Glyph ID="char_342" CONTENT="u" HPOS="671" VPOS="722" WIDTH="1" HEIGHT="43" GC="0.996">
                                <Shape>
                                    <Polygon POINTS="671 722 672 765 672 765 671 722"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_343" CONTENT="e" HPOS="699" VPOS="717" WIDTH="1" HEIGHT="51" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="699 717 700 768 700 768 699 717"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_344" CONTENT="s" HPOS="722" VPOS="722" WIDTH="1" HEIGHT="46" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="722 722 723 768 723 768 722 722"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_345" CONTENT="p" HPOS="727" VPOS="721" WIDTH="1" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="727 721 728 768 728 768 727 721"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_346" CONTENT="e" HPOS="767" VPOS="719" WIDTH="1" HEIGHT="41" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="767 719 768 760 768 760 767 719"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_347" CONTENT="r" HPOS="789" VPOS="720" WIDTH="1" HEIGHT="42" GC="0.9985">
                                <Shape>
                                    <Polygon POINTS="789 720 790 762 790 762 789 720"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_348" CONTENT="e" HPOS="800" VPOS="720" WIDTH="7" HEIGHT="42" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="800 720 801 762 807 761 806 721"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_115" HPOS="817"  VPOS="721" WIDTH="7"  HEIGHT="38"/>
                        <String ID="segment_116" CONTENT="e." HPOS="845" VPOS="717" WIDTH="23" HEIGHT="49" WC="0.6431">
                            <Shape>
                                <Polygon POINTS="845 718 846 764 868 751 868 747"/>
                            </Shape>
                            <Glyph ID="char_350" CONTENT="e" HPOS="845" VPOS="717" WIDTH="7" HEIGHT="49" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="845 718 846 764 852 766 851 717"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_351" CONTENT="." HPOS="868" VPOS="747" WIDTH="0" HEIGHT="4" GC="0.2863">
                                <Shape>
                                    <Polygon POINTS="868 747 868 751 868 751 868 747"/>
                                </Shape>
                            </Glyph>
                        </String>
                    </TextLine>

                    <TextLine ID="_a973628f-978a-48cd-84d2-cdd311ad5c80" HPOS="121" VPOS="787" WIDTH="314" HEIGHT="50" BASELINE="122 827 435 822" TAGREFS="TYPE_1">
                        <Shape>
                            <Polygon POINTS="122 827 122 833 323 837 323 837 324 837 325 837 325 836 332 831 344 836 345 836 346 836 374 832 420 835 421 835 422 835 435 828 435 822 433 795 383 787 382 787 381 787 380 787 372 794 352 790 351 790 323 796 305 790 304 790 243 790 242 790 241 790 226 796 211 792 210 792 209 792 209 792 196 797 183 791 182 791 181 791 180 791 180 791 165 799 147 799 141 793 141 792 140 792 139 792 138 792 137 792 121 796 122 827"/>
                        </Shape>
                        <String ID="segment_117" CONTENT="mane" HPOS="152" VPOS="793" WIDTH="65" HEIGHT="42" WC="0.9863">
                            <Shape>
                                <Polygon POINTS="152 799 152 834 217 835 216 793"/>
                            </Shape>
                            <Glyph ID="char_352" CONTENT="m" HPOS="152" VPOS="799" WIDTH="0" HEIGHT="35" GC="0.9465">
                                <Shape>
                                    <Polygon POINTS="152 799 152 834 152 834 152 799"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_353" CONTENT="a" HPOS="172" VPOS="796" WIDTH="0" HEIGHT="38" GC="0.999">
                                <Shape>
                                    <Polygon POINTS="172 796 172 834 172 834 172 796"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_354" CONTENT="n" HPOS="197" VPOS="797" WIDTH="0" HEIGHT="37" GC="0.9995">
                                <Shape>
                                    <Polygon POINTS="197 797 197 834 197 834 197 797"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_355" CONTENT="e" HPOS="216" VPOS="793" WIDTH="1" HEIGHT="42" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="216 793 217 835 217 835 216 793"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_118" HPOS="227"  VPOS="792" WIDTH="10"  HEIGHT="43"/>
                        <String ID="segment_119" CONTENT="dies" HPOS="251" VPOS="790" WIDTH="66" HEIGHT="47" WC="0.9957">
                            <Shape>
                                <Polygon POINTS="251 790 252 836 317 837 316 794"/>
                            </Shape>
                            <Glyph ID="char_357" CONTENT="d" HPOS="251" VPOS="790" WIDTH="1" HEIGHT="46" GC="0.9841">
                                <Shape>
                                    <Polygon POINTS="251 790 252 836 252 836 251 790"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_358" CONTENT="i" HPOS="276" VPOS="790" WIDTH="1" HEIGHT="46" GC="0.9995">
                                <Shape>
                                    <Polygon POINTS="276 790 277 836 277 836 276 790"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_359" CONTENT="e" HPOS="296" VPOS="790" WIDTH="1" HEIGHT="46" GC="0.9991">
                                <Shape>
                                    <Polygon POINTS="296 790 297 836 297 836 296 790"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_360" CONTENT="s" HPOS="316" VPOS="794" WIDTH="1" HEIGHT="43" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="316 794 317 837 317 837 316 794"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_120" HPOS="327"  VPOS="794" WIDTH="5"  HEIGHT="40"/>
                        <String ID="segment_121" CONTENT="uus" HPOS="351" VPOS="788" WIDTH="71" HEIGHT="47" WC="0.995">
                            <Shape>
                                <Polygon POINTS="351 790 352 835 422 835 421 793"/>
                            </Shape>
                            <Glyph ID="char_362" CONTENT="u" HPOS="351" VPOS="790" WIDTH="1" HEIGHT="45" GC="0.985">
                                <Shape>
                                    <Polygon POINTS="351 790 352 835 352 835 351 790"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_363" CONTENT="u" HPOS="391" VPOS="788" WIDTH="6" HEIGHT="46" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="391 788 392 833 397 834 396 789"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_364" CONTENT="s" HPOS="421" VPOS="793" WIDTH="1" HEIGHT="42" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="421 793 422 835 422 835 421 793"/>
                                </Shape>
                            </Glyph>
                        </String>
                    </TextLine>

                    <TextLine ID="_8a2cae27-1334-4e5c-9265-fade4e4b5590" HPOS="123" VPOS="858" WIDTH="448" HEIGHT="53" BASELINE="124 898 571 895" TAGREFS="TYPE_1">
                        <Shape>
                            <Polygon POINTS="124 898 124 909 189 904 200 911 200 911 201 911 202 911 285 910 320 903 326 908 327 908 328 908 329 908 360 905 398 910 399 910 400 910 400 910 409 906 455 908 456 908 457 908 457 908 466 902 501 909 502 910 549 910 549 909 550 909 571 901 571 895 569 869 500 867 493 861 492 861 491 861 490 861 457 868 430 858 429 858 428 858 428 858 427 858 419 865 403 861 402 861 401 861 400 861 383 867 341 860 340 860 285 867 264 861 263 861 262 861 261 861 249 867 215 863 214 863 176 870 160 860 159 860 158 860 157 860 123 860 124 898"/>
                        </Shape>
                        <String ID="segment_122" CONTENT="e" HPOS="173" VPOS="868" WIDTH="5" HEIGHT="37" WC="1.0">
                            <Shape>
                                <Polygon POINTS="173 868 173 905 178 905 178 870"/>
                            </Shape>
                            <Glyph ID="char_365" CONTENT="e" HPOS="173" VPOS="868" WIDTH="5" HEIGHT="37" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="173 868 173 905 178 905 178 870"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_123" HPOS="184"  VPOS="868" WIDTH="5"  HEIGHT="36"/>
                        <String ID="segment_124" CONTENT="opere" HPOS="205" VPOS="861" WIDTH="92" HEIGHT="50" WC="0.9992">
                            <Shape>
                                <Polygon POINTS="205 865 205 911 297 908 297 865"/>
                            </Shape>
                            <Glyph ID="char_367" CONTENT="o" HPOS="205" VPOS="865" WIDTH="0" HEIGHT="46" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="205 865 205 911 205 911 205 865"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_368" CONTENT="p" HPOS="221" VPOS="864" WIDTH="0" HEIGHT="47" GC="0.9967">
                                <Shape>
                                    <Polygon POINTS="221 864 221 911 221 911 221 864"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_369" CONTENT="e" HPOS="259" VPOS="861" WIDTH="6" HEIGHT="49" GC="0.9995">
                                <Shape>
                                    <Polygon POINTS="259 862 259 910 265 910 265 861"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_370" CONTENT="r" HPOS="281" VPOS="866" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="281 866 281 910 281 910 281 866"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_371" CONTENT="e" HPOS="297" VPOS="865" WIDTH="0" HEIGHT="43" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="297 865 297 908 297 908 297 865"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_125" HPOS="308"  VPOS="863" WIDTH="5"  HEIGHT="42"/>
                        <String ID="segment_126" CONTENT="secundi" HPOS="340" VPOS="859" WIDTH="114" HEIGHT="50" WC="0.9985">
                            <Shape>
                                <Polygon POINTS="340 860 340 907 454 908 454 867"/>
                            </Shape>
                            <Glyph ID="char_373" CONTENT="s" HPOS="340" VPOS="860" WIDTH="0" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="340 860 340 907 340 907 340 860"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_374" CONTENT="e" HPOS="362" VPOS="863" WIDTH="0" HEIGHT="42" GC="0.9998">
                                <Shape>
                                    <Polygon POINTS="362 863 362 905 362 905 362 863"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_375" CONTENT="c" HPOS="378" VPOS="866" WIDTH="0" HEIGHT="41" GC="0.9982">
                                <Shape>
                                    <Polygon POINTS="378 866 378 907 378 907 378 866"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_376" CONTENT="u" HPOS="384" VPOS="865" WIDTH="5" HEIGHT="44" GC="0.9997">
                                <Shape>
                                    <Polygon POINTS="384 867 384 908 389 909 389 865"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_377" CONTENT="n" HPOS="422" VPOS="863" WIDTH="0" HEIGHT="44" GC="0.9957">
                                <Shape>
                                    <Polygon POINTS="422 863 422 907 422 907 422 863"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_378" CONTENT="d" HPOS="432" VPOS="859" WIDTH="0" HEIGHT="48" GC="0.996">
                                <Shape>
                                    <Polygon POINTS="432 859 432 907 432 907 432 859"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_379" CONTENT="i" HPOS="454" VPOS="867" WIDTH="0" HEIGHT="41" GC="0.9998">
                                <Shape>
                                    <Polygon POINTS="454 867 454 908 454 908 454 867"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_127" HPOS="470"  VPOS="863" WIDTH="11"  HEIGHT="42"/>
                        <String ID="segment_128" CONTENT="dieie" HPOS="497" VPOS="864" WIDTH="74" HEIGHT="46" WC="0.8858">
                            <Shape>
                                <Polygon POINTS="497 864 497 908 571 895 571 895"/>
                            </Shape>
                            <Glyph ID="char_381" CONTENT="d" HPOS="497" VPOS="864" WIDTH="0" HEIGHT="44" GC="0.9975">
                                <Shape>
                                    <Polygon POINTS="497 864 497 908 497 908 497 864"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_382" CONTENT="i" HPOS="519" VPOS="868" WIDTH="0" HEIGHT="42" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="519 868 519 910 519 910 519 868"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_383" CONTENT="e" HPOS="541" VPOS="868" WIDTH="0" HEIGHT="42" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="541 868 541 910 541 910 541 868"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_384" CONTENT="i" HPOS="546" VPOS="868" WIDTH="5" HEIGHT="42" GC="0.9951">
                                <Shape>
                                    <Polygon POINTS="546 868 546 910 551 909 551 868"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_385" CONTENT="e" HPOS="571" VPOS="895" WIDTH="0" HEIGHT="0" GC="0.4364">
                                <Shape>
                                    <Polygon POINTS="571 895 571 895 571 895 571 895"/>
                                </Shape>
                            </Glyph>
                        </String>
                    </TextLine>

                    <TextLine ID="_ee8715d9-b7f5-45f3-a8c9-ad096056d128" HPOS="123" VPOS="927" WIDTH="748" HEIGHT="57" BASELINE="123 965 871 969" TAGREFS="TYPE_1">
                        <Shape>
                            <Polygon POINTS="869 940 839 936 838 936 838 936 816 941 787 933 786 933 785 933 701 941 658 935 657 935 644 937 623 929 622 929 588 929 587 929 586 929 558 938 539 929 538 929 513 929 512 929 511 929 510 929 494 939 390 934 389 934 364 939 347 932 346 932 345 932 318 937 295 930 295 930 294 930 293 930 292 930 283 937 228 938 213 932 212 932 211 932 172 937 157 927 156 927 155 927 123 927 123 965 123 976 187 981 188 981 236 974 246 981 247 981 247 981 248 981 295 975 328 982 329 982 365 974 394 979 395 979 496 974 509 981 510 981 511 981 512 981 519 977 561 983 562 983 563 983 589 975 599 983 600 983 600 983 684 984 685 984 870 977 871 969 870 941 869 940"/>
                        </Shape>
                        <String ID="segment_129" CONTENT="ixit" HPOS="163" VPOS="931" WIDTH="56" HEIGHT="49" WC="0.9458">
                            <Shape>
                                <Polygon POINTS="163 931 163 979 219 976 219 934"/>
                            </Shape>
                            <Glyph ID="char_386" CONTENT="i" HPOS="163" VPOS="931" WIDTH="0" HEIGHT="48" GC="0.8811">
                                <Shape>
                                    <Polygon POINTS="163 931 163 979 163 979 163 931"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_387" CONTENT="x" HPOS="168" VPOS="934" WIDTH="0" HEIGHT="46" GC="0.9022">
                                <Shape>
                                    <Polygon POINTS="168 934 168 980 168 980 168 934"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_388" CONTENT="i" HPOS="196" VPOS="934" WIDTH="0" HEIGHT="46" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="196 934 196 980 196 980 196 934"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_389" CONTENT="t" HPOS="219" VPOS="934" WIDTH="0" HEIGHT="42" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="219 934 219 976 219 976 219 934"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_130" HPOS="230"  VPOS="938" WIDTH="0"  HEIGHT="37"/>
                        <String ID="segment_131" CONTENT="quoque" HPOS="247" VPOS="930" WIDTH="113" HEIGHT="52" WC="0.9999">
                            <Shape>
                                <Polygon POINTS="247 938 247 981 360 975 360 937"/>
                            </Shape>
                            <Glyph ID="char_391" CONTENT="q" HPOS="247" VPOS="938" WIDTH="0" HEIGHT="43" GC="0.9998">
                                <Shape>
                                    <Polygon POINTS="247 938 247 981 247 981 247 938"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_392" CONTENT="u" HPOS="269" VPOS="937" WIDTH="6" HEIGHT="41" GC="0.9998">
                                <Shape>
                                    <Polygon POINTS="269 937 269 978 275 978 275 937"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_393" CONTENT="o" HPOS="292" VPOS="930" WIDTH="0" HEIGHT="45" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="292 930 292 975 292 975 292 930"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_394" CONTENT="q" HPOS="309" VPOS="934" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="309 934 309 978 309 978 309 934"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_395" CONTENT="u" HPOS="326" VPOS="935" WIDTH="5" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="326 935 326 982 331 982 331 935"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_396" CONTENT="e" HPOS="360" VPOS="937" WIDTH="0" HEIGHT="38" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="360 937 360 975 360 975 360 937"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_132" HPOS="365"  VPOS="937" WIDTH="11"  HEIGHT="39"/>
                        <String ID="segment_133" CONTENT="deus." HPOS="393" VPOS="934" WIDTH="85" HEIGHT="45" WC="0.9969">
                            <Shape>
                                <Polygon POINTS="393 934 393 979 478 975 478 938"/>
                            </Shape>
                            <Glyph ID="char_398" CONTENT="d" HPOS="393" VPOS="934" WIDTH="6" HEIGHT="45" GC="0.9998">
                                <Shape>
                                    <Polygon POINTS="393 934 393 979 399 979 399 934"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_399" CONTENT="e" HPOS="427" VPOS="936" WIDTH="0" HEIGHT="41" GC="0.9846">
                                <Shape>
                                    <Polygon POINTS="427 936 427 977 427 977 427 936"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_400" CONTENT="u" HPOS="433" VPOS="936" WIDTH="5" HEIGHT="41" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="433 936 433 977 438 977 438 936"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_401" CONTENT="s" HPOS="467" VPOS="938" WIDTH="0" HEIGHT="37" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="467 938 467 975 467 975 467 938"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_402" CONTENT="." HPOS="478" VPOS="938" WIDTH="0" HEIGHT="37" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="478 938 478 975 478 975 478 938"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_134" HPOS="489"  VPOS="938" WIDTH="6"  HEIGHT="36"/>
                        <String ID="segment_135" CONTENT="Fiat" HPOS="528" VPOS="929" WIDTH="40" HEIGHT="53" WC="0.9978">
                            <Shape>
                                <Polygon POINTS="528 929 528 978 568 981 568 935"/>
                            </Shape>
                            <Glyph ID="char_404" CONTENT="F" HPOS="528" VPOS="929" WIDTH="0" HEIGHT="49" GC="0.9932">
                                <Shape>
                                    <Polygon POINTS="528 929 528 978 528 978 528 929"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_405" CONTENT="i" HPOS="534" VPOS="929" WIDTH="0" HEIGHT="50" GC="0.9997">
                                <Shape>
                                    <Polygon POINTS="534 929 534 979 534 979 534 929"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_406" CONTENT="a" HPOS="551" VPOS="935" WIDTH="0" HEIGHT="47" GC="0.9985">
                                <Shape>
                                    <Polygon POINTS="551 935 551 982 551 982 551 935"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_407" CONTENT="t" HPOS="568" VPOS="935" WIDTH="0" HEIGHT="46" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="568 935 568 981 568 981 568 935"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_136" HPOS="579"  VPOS="929" WIDTH="6"  HEIGHT="49"/>
                        <String ID="segment_137" CONTENT="firmamentuū" HPOS="607" VPOS="929" WIDTH="209" HEIGHT="55" WC="0.9704">
                            <Shape>
                                <Polygon POINTS="607 929 607 983 816 979 816 941"/>
                            </Shape>
                            <Glyph ID="char_409" CONTENT="f" HPOS="607" VPOS="929" WIDTH="6" HEIGHT="54" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="607 929 607 983 613 983 613 929"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_410" CONTENT="i" HPOS="619" VPOS="929" WIDTH="0" HEIGHT="54" GC="0.9993">
                                <Shape>
                                    <Polygon POINTS="619 929 619 983 619 983 619 929"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_411" CONTENT="r" HPOS="647" VPOS="937" WIDTH="0" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="647 937 647 984 647 984 647 937"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_412" CONTENT="m" HPOS="664" VPOS="936" WIDTH="5" HEIGHT="48" GC="0.9994">
                                <Shape>
                                    <Polygon POINTS="664 936 664 984 669 984 669 937"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_413" CONTENT="a" HPOS="692" VPOS="940" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="692 940 692 984 692 984 692 940"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_414" CONTENT="m" HPOS="714" VPOS="939" WIDTH="6" HEIGHT="44" GC="0.9961">
                                <Shape>
                                    <Polygon POINTS="714 940 714 983 720 983 720 939"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_415" CONTENT="e" HPOS="748" VPOS="937" WIDTH="0" HEIGHT="45" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="748 937 748 982 748 982 748 937"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_416" CONTENT="n" HPOS="771" VPOS="934" WIDTH="0" HEIGHT="47" GC="0.9952">
                                <Shape>
                                    <Polygon POINTS="771 934 771 981 771 981 771 934"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_417" CONTENT="t" HPOS="787" VPOS="933" WIDTH="0" HEIGHT="47" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="787 933 787 980 787 980 787 933"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_418" CONTENT="u" HPOS="793" VPOS="935" WIDTH="0" HEIGHT="45" GC="0.998">
                                <Shape>
                                    <Polygon POINTS="793 935 793 980 793 980 793 935"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_419" CONTENT="ū" HPOS="816" VPOS="941" WIDTH="0" HEIGHT="38" GC="0.6872">
                                <Shape>
                                    <Polygon POINTS="816 941 816 979 816 979 816 941"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_138" HPOS="821"  VPOS="940" WIDTH="0"  HEIGHT="39"/>
                        <String ID="segment_139" CONTENT="itme" HPOS="844" VPOS="937" WIDTH="27" HEIGHT="41" WC="0.6994">
                            <Shape>
                                <Polygon POINTS="844 937 844 978 871 969 871 969"/>
                            </Shape>
                            <Glyph ID="char_421" CONTENT="i" HPOS="844" VPOS="937" WIDTH="0" HEIGHT="41" GC="0.9401">
                                <Shape>
                                    <Polygon POINTS="844 937 844 978 844 978 844 937"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_422" CONTENT="t" HPOS="861" VPOS="939" WIDTH="0" HEIGHT="38" GC="0.9778">
                                <Shape>
                                    <Polygon POINTS="861 939 861 977 861 977 861 939"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_423" CONTENT="m" HPOS="866" VPOS="940" WIDTH="0" HEIGHT="37" GC="0.616">
                                <Shape>
                                    <Polygon POINTS="866 940 866 977 866 977 866 940"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_424" CONTENT="e" HPOS="871" VPOS="969" WIDTH="0" HEIGHT="0" GC="0.2637">
                                <Shape>
                                    <Polygon POINTS="871 969 871 969 871 969 871 969"/>
                                </Shape>
                            </Glyph>
                        </String>
                    </TextLine>

                    <TextLine ID="_8ee2d77d-46a4-4ae0-961f-4999f40fb792" HPOS="121" VPOS="1003" WIDTH="799" HEIGHT="53" BASELINE="122 1041 920 1039" TAGREFS="TYPE_1">
                        <Shape>
                            <Polygon POINTS="122 1041 122 1048 229 1054 230 1054 231 1054 247 1048 274 1055 275 1055 276 1056 326 1056 326 1055 396 1047 497 1047 510 1053 511 1053 579 1054 580 1054 630 1047 655 1053 656 1053 657 1054 720 1054 720 1053 721 1053 735 1046 786 1052 787 1052 814 1046 830 1053 831 1053 832 1054 909 1054 909 1053 910 1053 911 1053 920 1047 920 1039 918 1010 885 1004 885 1004 884 1004 883 1004 876 1010 824 1010 805 1003 804 1003 768 1003 767 1003 766 1003 765 1003 756 1010 637 1010 620 1003 619 1003 619 1003 618 1003 605 1009 582 1003 581 1003 580 1003 533 1008 501 1003 500 1003 499 1003 498 1003 488 1011 471 1011 461 1003 460 1003 459 1003 458 1003 379 1011 321 1004 272 1004 271 1004 270 1004 251 1012 175 1012 151 1004 150 1004 149 1004 121 1008 122 1041"/>
                        </Shape>
                        <String ID="segment_140" CONTENT="medio" HPOS="144" VPOS="1004" WIDTH="75" HEIGHT="49" WC="0.986">
                            <Shape>
                                <Polygon POINTS="144 1005 144 1049 219 1053 219 1012"/>
                            </Shape>
                            <Glyph ID="char_425" CONTENT="m" HPOS="144" VPOS="1004" WIDTH="5" HEIGHT="46" GC="0.9303">
                                <Shape>
                                    <Polygon POINTS="144 1005 144 1049 149 1050 149 1004"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_426" CONTENT="e" HPOS="176" VPOS="1012" WIDTH="0" HEIGHT="39" GC="0.9998">
                                <Shape>
                                    <Polygon POINTS="176 1012 176 1051 176 1051 176 1012"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_427" CONTENT="d" HPOS="187" VPOS="1012" WIDTH="0" HEIGHT="40" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="187 1012 187 1052 187 1052 187 1012"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_428" CONTENT="i" HPOS="208" VPOS="1012" WIDTH="0" HEIGHT="41" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="208 1012 208 1053 208 1053 208 1012"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_429" CONTENT="o" HPOS="219" VPOS="1012" WIDTH="0" HEIGHT="41" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="219 1012 219 1053 219 1053 219 1012"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_141" HPOS="241"  VPOS="1012" WIDTH="5"  HEIGHT="38"/>
                        <String ID="segment_142" CONTENT="aquarmc" HPOS="268" VPOS="1004" WIDTH="140" HEIGHT="52" WC="0.9096">
                            <Shape>
                                <Polygon POINTS="268 1005 268 1053 408 1047 408 1008"/>
                            </Shape>
                            <Glyph ID="char_431" CONTENT="a" HPOS="268" VPOS="1005" WIDTH="0" HEIGHT="48" GC="0.9973">
                                <Shape>
                                    <Polygon POINTS="268 1005 268 1053 268 1053 268 1005"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_432" CONTENT="q" HPOS="273" VPOS="1004" WIDTH="0" HEIGHT="51" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="273 1004 273 1055 273 1055 273 1004"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_433" CONTENT="u" HPOS="295" VPOS="1004" WIDTH="5" HEIGHT="52" GC="0.9984">
                                <Shape>
                                    <Polygon POINTS="295 1004 295 1056 300 1056 300 1004"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_434" CONTENT="a" HPOS="322" VPOS="1004" WIDTH="0" HEIGHT="52" GC="0.9998">
                                <Shape>
                                    <Polygon POINTS="322 1004 322 1056 322 1056 322 1004"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_435" CONTENT="r" HPOS="344" VPOS="1007" WIDTH="0" HEIGHT="46" GC="0.9993">
                                <Shape>
                                    <Polygon POINTS="344 1007 344 1053 344 1053 344 1007"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_436" CONTENT="m" HPOS="381" VPOS="1010" WIDTH="6" HEIGHT="39" GC="0.999">
                                <Shape>
                                    <Polygon POINTS="381 1011 381 1049 387 1048 387 1010"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_437" CONTENT="c" HPOS="408" VPOS="1008" WIDTH="0" HEIGHT="39" GC="0.3738">
                                <Shape>
                                    <Polygon POINTS="408 1008 408 1047 408 1047 408 1008"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_143" HPOS="419"  VPOS="1007" WIDTH="0"  HEIGHT="40"/>
                        <String ID="segment_144" CONTENT="e" HPOS="452" VPOS="1004" WIDTH="0" HEIGHT="43" WC="0.9982">
                            <Shape>
                                <Polygon POINTS="452 1004 452 1047 452 1047 452 1004"/>
                            </Shape>
                            <Glyph ID="char_439" CONTENT="e" HPOS="452" VPOS="1004" WIDTH="0" HEIGHT="43" GC="0.9982">
                                <Shape>
                                    <Polygon POINTS="452 1004 452 1047 452 1047 452 1004"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_145" HPOS="484"  VPOS="1011" WIDTH="0"  HEIGHT="36"/>
                        <String ID="segment_146" CONTENT="diuida" HPOS="506" VPOS="1003" WIDTH="97" HEIGHT="51" WC="0.9994">
                            <Shape>
                                <Polygon POINTS="506 1004 506 1051 603 1051 603 1008"/>
                            </Shape>
                            <Glyph ID="char_441" CONTENT="d" HPOS="506" VPOS="1004" WIDTH="0" HEIGHT="47" GC="0.9989">
                                <Shape>
                                    <Polygon POINTS="506 1004 506 1051 506 1051 506 1004"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_442" CONTENT="i" HPOS="522" VPOS="1006" WIDTH="5" HEIGHT="47" GC="0.9988">
                                <Shape>
                                    <Polygon POINTS="522 1006 522 1053 527 1053 527 1007"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_443" CONTENT="u" HPOS="538" VPOS="1007" WIDTH="0" HEIGHT="46" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="538 1007 538 1053 538 1053 538 1007"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_444" CONTENT="i" HPOS="560" VPOS="1005" WIDTH="0" HEIGHT="49" GC="0.9989">
                                <Shape>
                                    <Polygon POINTS="560 1005 560 1054 560 1054 560 1005"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_445" CONTENT="d" HPOS="576" VPOS="1003" WIDTH="0" HEIGHT="51" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="576 1003 576 1054 576 1054 576 1003"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_446" CONTENT="a" HPOS="603" VPOS="1008" WIDTH="0" HEIGHT="43" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="603 1008 603 1051 603 1051 603 1008"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_147" HPOS="636"  VPOS="1010" WIDTH="0"  HEIGHT="38"/>
                        <String ID="segment_148" CONTENT="aquas" HPOS="657" VPOS="1010" WIDTH="81" HEIGHT="44" WC="0.9999">
                            <Shape>
                                <Polygon POINTS="657 1010 657 1054 738 1046 738 1010"/>
                            </Shape>
                            <Glyph ID="char_448" CONTENT="a" HPOS="657" VPOS="1010" WIDTH="0" HEIGHT="44" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="657 1010 657 1054 657 1054 657 1010"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_449" CONTENT="q" HPOS="668" VPOS="1010" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="668 1010 668 1054 668 1054 668 1010"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_450" CONTENT="u" HPOS="684" VPOS="1010" WIDTH="6" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="684 1010 684 1054 690 1054 690 1010"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_451" CONTENT="a" HPOS="711" VPOS="1010" WIDTH="6" HEIGHT="44" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="711 1010 711 1054 717 1054 717 1010"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_452" CONTENT="s" HPOS="733" VPOS="1010" WIDTH="5" HEIGHT="37" GC="0.9997">
                                <Shape>
                                    <Polygon POINTS="733 1010 733 1047 738 1046 738 1010"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_149" HPOS="744"  VPOS="1010" WIDTH="10"  HEIGHT="38"/>
                        <String ID="segment_150" CONTENT="ab" HPOS="776" VPOS="1003" WIDTH="22" HEIGHT="48" WC="0.9966">
                            <Shape>
                                <Polygon POINTS="776 1003 776 1051 798 1050 798 1003"/>
                            </Shape>
                            <Glyph ID="char_454" CONTENT="a" HPOS="776" VPOS="1003" WIDTH="0" HEIGHT="48" GC="0.9998">
                                <Shape>
                                    <Polygon POINTS="776 1003 776 1051 776 1051 776 1003"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_455" CONTENT="b" HPOS="798" VPOS="1003" WIDTH="0" HEIGHT="47" GC="0.9933">
                                <Shape>
                                    <Polygon POINTS="798 1003 798 1050 798 1050 798 1003"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_151" HPOS="808"  VPOS="1004" WIDTH="6"  HEIGHT="43"/>
                        <String ID="segment_152" CONTENT="aquis." HPOS="836" VPOS="1004" WIDTH="84" HEIGHT="50" WC="0.8885">
                            <Shape>
                                <Polygon POINTS="836 1010 836 1054 920 1039 920 1039"/>
                            </Shape>
                            <Glyph ID="char_457" CONTENT="a" HPOS="836" VPOS="1010" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="836 1010 836 1054 836 1054 836 1010"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_458" CONTENT="q" HPOS="846" VPOS="1010" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="846 1010 846 1054 846 1054 846 1010"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_459" CONTENT="u" HPOS="863" VPOS="1010" WIDTH="5" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="863 1010 863 1054 868 1054 868 1010"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_460" CONTENT="i" HPOS="884" VPOS="1004" WIDTH="6" HEIGHT="50" GC="0.987">
                                <Shape>
                                    <Polygon POINTS="884 1004 884 1054 890 1054 890 1005"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_461" CONTENT="s" HPOS="911" VPOS="1009" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="911 1009 911 1053 911 1053 911 1009"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_462" CONTENT="." HPOS="920" VPOS="1039" WIDTH="0" HEIGHT="0" GC="0.344">
                                <Shape>
                                    <Polygon POINTS="920 1039 920 1039 920 1039 920 1039"/>
                                </Shape>
                            </Glyph>
                        </String>
                    </TextLine>

                    <TextLine ID="_fd48202b-e64a-46b1-99f4-5e762fa56f9a" HPOS="123" VPOS="1070" WIDTH="764" HEIGHT="56" BASELINE="124 1112 887 1110" TAGREFS="TYPE_1">
                        <Shape>
                            <Polygon POINTS="124 1112 124 1119 252 1126 253 1126 309 1119 317 1125 318 1125 319 1125 377 1126 378 1126 417 1119 425 1126 426 1126 427 1126 428 1126 428 1126 443 1121 484 1126 485 1126 547 1120 554 1125 555 1125 556 1125 557 1126 660 1126 660 1125 661 1125 676 1118 704 1118 730 1125 731 1125 732 1125 770 1119 787 1125 788 1125 789 1126 871 1126 871 1125 872 1125 887 1117 887 1110 886 1082 867 1077 866 1077 866 1077 841 1081 828 1076 828 1076 827 1076 796 1080 786 1076 785 1076 784 1076 744 1081 714 1073 713 1073 712 1073 711 1073 710 1073 698 1081 592 1074 591 1074 590 1074 572 1081 533 1081 501 1081 477 1071 476 1071 422 1070 421 1070 420 1070 419 1070 399 1083 285 1083 259 1082 235 1070 234 1070 210 1070 209 1070 209 1070 208 1070 196 1079 182 1070 181 1070 180 1070 180 1070 123 1070 124 1112"/>
                        </Shape>
                        <String ID="segment_153" CONTENT="Et" HPOS="136" VPOS="1070" WIDTH="47" HEIGHT="52" WC="0.6656">
                            <Shape>
                                <Polygon POINTS="136 1070 136 1120 183 1122 183 1071"/>
                            </Shape>
                            <Glyph ID="char_463" CONTENT="E" HPOS="136" VPOS="1070" WIDTH="0" HEIGHT="50" GC="0.335">
                                <Shape>
                                    <Polygon POINTS="136 1070 136 1120 136 1120 136 1070"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_464" CONTENT="t" HPOS="183" VPOS="1071" WIDTH="0" HEIGHT="51" GC="0.9962">
                                <Shape>
                                    <Polygon POINTS="183 1071 183 1122 183 1122 183 1071"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_154" HPOS="195"  VPOS="1075" WIDTH="6"  HEIGHT="48"/>
                        <String ID="segment_155" CONTENT="fecit" HPOS="225" VPOS="1070" WIDTH="65" HEIGHT="56" WC="0.9888">
                            <Shape>
                                <Polygon POINTS="225 1070 225 1125 290 1121 290 1083"/>
                            </Shape>
                            <Glyph ID="char_466" CONTENT="f" HPOS="225" VPOS="1070" WIDTH="0" HEIGHT="55" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="225 1070 225 1125 225 1125 225 1070"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_467" CONTENT="e" HPOS="243" VPOS="1074" WIDTH="0" HEIGHT="52" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="243 1074 243 1126 243 1126 243 1074"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_468" CONTENT="c" HPOS="260" VPOS="1082" WIDTH="0" HEIGHT="43" GC="0.9988">
                                <Shape>
                                    <Polygon POINTS="260 1082 260 1125 260 1125 260 1082"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_469" CONTENT="i" HPOS="266" VPOS="1082" WIDTH="0" HEIGHT="42" GC="0.9455">
                                <Shape>
                                    <Polygon POINTS="266 1082 266 1124 266 1124 266 1082"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_470" CONTENT="t" HPOS="290" VPOS="1083" WIDTH="0" HEIGHT="38" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="290 1083 290 1121 290 1121 290 1083"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_156" HPOS="296"  VPOS="1083" WIDTH="6"  HEIGHT="38"/>
                        <String ID="segment_157" CONTENT="deus" HPOS="320" VPOS="1083" WIDTH="71" HEIGHT="43" WC="0.9992">
                            <Shape>
                                <Polygon POINTS="320 1083 320 1125 391 1124 391 1083"/>
                            </Shape>
                            <Glyph ID="char_472" CONTENT="d" HPOS="320" VPOS="1083" WIDTH="6" HEIGHT="42" GC="0.9989">
                                <Shape>
                                    <Polygon POINTS="320 1083 320 1125 326 1125 326 1083"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_473" CONTENT="e" HPOS="355" VPOS="1083" WIDTH="0" HEIGHT="43" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="355 1083 355 1126 355 1126 355 1083"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_474" CONTENT="u" HPOS="361" VPOS="1083" WIDTH="0" HEIGHT="43" GC="0.998">
                                <Shape>
                                    <Polygon POINTS="361 1083 361 1126 361 1126 361 1083"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_475" CONTENT="s" HPOS="391" VPOS="1083" WIDTH="0" HEIGHT="41" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="391 1083 391 1124 391 1124 391 1083"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_158" HPOS="403"  VPOS="1077" WIDTH="6"  HEIGHT="45"/>
                        <String ID="segment_159" CONTENT="firmamentum." HPOS="438" VPOS="1070" WIDTH="249" HEIGHT="56" WC="0.9997">
                            <Shape>
                                <Polygon POINTS="438 1070 438 1123 687 1118 687 1080"/>
                            </Shape>
                            <Glyph ID="char_477" CONTENT="f" HPOS="438" VPOS="1070" WIDTH="0" HEIGHT="53" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="438 1070 438 1123 438 1123 438 1070"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_478" CONTENT="i" HPOS="450" VPOS="1071" WIDTH="0" HEIGHT="51" GC="0.9997">
                                <Shape>
                                    <Polygon POINTS="450 1071 450 1122 450 1122 450 1071"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_479" CONTENT="r" HPOS="474" VPOS="1071" WIDTH="0" HEIGHT="54" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="474 1071 474 1125 474 1125 474 1071"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_480" CONTENT="m" HPOS="492" VPOS="1077" WIDTH="6" HEIGHT="48" GC="0.9982">
                                <Shape>
                                    <Polygon POINTS="492 1077 492 1125 498 1125 498 1080"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_481" CONTENT="a" HPOS="521" VPOS="1081" WIDTH="0" HEIGHT="42" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="521 1081 521 1123 521 1123 521 1081"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_482" CONTENT="m" HPOS="545" VPOS="1081" WIDTH="6" HEIGHT="42" GC="0.9994">
                                <Shape>
                                    <Polygon POINTS="545 1081 545 1120 551 1123 551 1081"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_483" CONTENT="e" HPOS="575" VPOS="1078" WIDTH="6" HEIGHT="48" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="575 1080 575 1126 581 1126 581 1078"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_484" CONTENT="n" HPOS="598" VPOS="1074" WIDTH="6" HEIGHT="52" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="598 1074 598 1126 604 1126 604 1075"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_485" CONTENT="t" HPOS="616" VPOS="1076" WIDTH="0" HEIGHT="50" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="616 1076 616 1126 616 1126 616 1076"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_486" CONTENT="u" HPOS="622" VPOS="1076" WIDTH="6" HEIGHT="50" GC="0.9998">
                                <Shape>
                                    <Polygon POINTS="622 1076 622 1126 628 1126 628 1076"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_487" CONTENT="m" HPOS="658" VPOS="1078" WIDTH="6" HEIGHT="48" GC="0.9991">
                                <Shape>
                                    <Polygon POINTS="658 1078 658 1126 664 1124 664 1079"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_488" CONTENT="." HPOS="687" VPOS="1080" WIDTH="0" HEIGHT="38" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="687 1080 687 1118 687 1118 687 1080"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_160" HPOS="693"  VPOS="1080" WIDTH="6"  HEIGHT="38"/>
                        <String ID="segment_161" CONTENT="diuisitque" HPOS="717" VPOS="1074" WIDTH="170" HEIGHT="52" WC="0.9552">
                            <Shape>
                                <Polygon POINTS="717 1074 717 1122 887 1110 887 1110"/>
                            </Shape>
                            <Glyph ID="char_490" CONTENT="d" HPOS="717" VPOS="1074" WIDTH="6" HEIGHT="49" GC="0.9996">
                                <Shape>
                                    <Polygon POINTS="717 1074 717 1122 723 1123 723 1075"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_491" CONTENT="i" HPOS="741" VPOS="1080" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="741 1080 741 1124 741 1124 741 1080"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_492" CONTENT="u" HPOS="753" VPOS="1079" WIDTH="5" HEIGHT="43" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="753 1080 753 1122 758 1121 758 1079"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_493" CONTENT="i" HPOS="776" VPOS="1077" WIDTH="0" HEIGHT="44" GC="0.9997">
                                <Shape>
                                    <Polygon POINTS="776 1077 776 1121 776 1121 776 1077"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_494" CONTENT="s" HPOS="800" VPOS="1079" WIDTH="0" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="800 1079 800 1126 800 1126 800 1079"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_495" CONTENT="i" HPOS="806" VPOS="1079" WIDTH="0" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="806 1079 806 1126 806 1126 806 1079"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_496" CONTENT="t" HPOS="824" VPOS="1076" WIDTH="0" HEIGHT="50" GC="0.999">
                                <Shape>
                                    <Polygon POINTS="824 1076 824 1126 824 1126 824 1076"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_497" CONTENT="q" HPOS="830" VPOS="1077" WIDTH="6" HEIGHT="49" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="830 1077 830 1126 836 1126 836 1079"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_498" CONTENT="u" HPOS="853" VPOS="1079" WIDTH="0" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="853 1079 853 1126 853 1126 853 1079"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_499" CONTENT="e" HPOS="887" VPOS="1110" WIDTH="0" HEIGHT="0" GC="0.5542">
                                <Shape>
                                    <Polygon POINTS="887 1110 887 1110 887 1110 887 1110"/>
                                </Shape>
                            </Glyph>
                        </String>
                    </TextLine>

                    <TextLine ID="_fc0bc3a7-ed9f-44f0-9f0b-672cff164c3b" HPOS="124" VPOS="1139" WIDTH="759" HEIGHT="62" BASELINE="125 1186 883 1182" TAGREFS="TYPE_1">
                        <Shape>
                            <Polygon POINTS="125 1186 125 1193 147 1201 148 1201 149 1201 226 1193 276 1201 276 1201 320 1192 359 1200 360 1200 428 1192 454 1199 455 1199 456 1199 511 1192 564 1199 565 1199 609 1192 730 1198 731 1198 732 1198 764 1190 809 1190 820 1197 821 1197 822 1197 823 1197 882 1189 883 1182 882 1153 852 1139 851 1139 778 1139 777 1139 776 1139 775 1139 755 1154 718 1144 717 1144 716 1144 715 1144 685 1154 638 1149 637 1149 581 1152 565 1141 564 1141 563 1141 480 1141 479 1141 478 1141 447 1155 399 1152 398 1152 372 1156 346 1151 345 1151 311 1156 283 1149 282 1149 281 1149 280 1149 279 1149 268 1158 225 1158 203 1149 202 1149 201 1149 124 1158 125 1186"/>
                        </Shape>
                        <String ID="segment_162" CONTENT="aquas" HPOS="143" VPOS="1150" WIDTH="86" HEIGHT="50" WC="1.0">
                            <Shape>
                                <Polygon POINTS="143 1156 143 1200 229 1193 229 1158"/>
                            </Shape>
                            <Glyph ID="char_500" CONTENT="a" HPOS="143" VPOS="1156" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="143 1156 143 1200 143 1200 143 1156"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_501" CONTENT="q" HPOS="156" VPOS="1154" WIDTH="0" HEIGHT="46" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="156 1154 156 1200 156 1200 156 1154"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_502" CONTENT="u" HPOS="174" VPOS="1151" WIDTH="6" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="174 1152 174 1198 180 1198 180 1151"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_503" CONTENT="a" HPOS="205" VPOS="1150" WIDTH="0" HEIGHT="45" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="205 1150 205 1195 205 1195 205 1150"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_504" CONTENT="s" HPOS="223" VPOS="1157" WIDTH="6" HEIGHT="36" GC="0.9998">
                                <Shape>
                                    <Polygon POINTS="223 1157 223 1193 229 1193 229 1158"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_163" HPOS="235"  VPOS="1158" WIDTH="7"  HEIGHT="38"/>
                        <String ID="segment_164" CONTENT="que" HPOS="254" VPOS="1150" WIDTH="55" HEIGHT="51" WC="0.9997">
                            <Shape>
                                <Polygon POINTS="254 1158 254 1197 309 1194 309 1155"/>
                            </Shape>
                            <Glyph ID="char_506" CONTENT="q" HPOS="254" VPOS="1158" WIDTH="0" HEIGHT="39" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="254 1158 254 1197 254 1197 254 1158"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_507" CONTENT="u" HPOS="272" VPOS="1150" WIDTH="6" HEIGHT="51" GC="0.9992">
                                <Shape>
                                    <Polygon POINTS="272 1155 272 1200 278 1201 278 1150"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_508" CONTENT="e" HPOS="303" VPOS="1154" WIDTH="6" HEIGHT="41" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="303 1154 303 1195 309 1194 309 1155"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_165" HPOS="315"  VPOS="1155" WIDTH="6"  HEIGHT="38"/>
                        <String ID="segment_166" CONTENT="erant" HPOS="352" VPOS="1152" WIDTH="73" HEIGHT="47" WC="0.9984">
                            <Shape>
                                <Polygon POINTS="352 1152 352 1199 425 1192 425 1154"/>
                            </Shape>
                            <Glyph ID="char_510" CONTENT="e" HPOS="352" VPOS="1152" WIDTH="0" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="352 1152 352 1199 352 1199 352 1152"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_511" CONTENT="r" HPOS="370" VPOS="1156" WIDTH="0" HEIGHT="43" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="370 1156 370 1199 370 1199 370 1156"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_512" CONTENT="a" HPOS="382" VPOS="1154" WIDTH="0" HEIGHT="43" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="382 1154 382 1197 382 1197 382 1154"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_513" CONTENT="n" HPOS="407" VPOS="1152" WIDTH="6" HEIGHT="42" GC="0.9922">
                                <Shape>
                                    <Polygon POINTS="407 1152 407 1194 413 1194 413 1153"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_514" CONTENT="t" HPOS="425" VPOS="1154" WIDTH="0" HEIGHT="38" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="425 1154 425 1192 425 1192 425 1154"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_167" HPOS="431"  VPOS="1154" WIDTH="7"  HEIGHT="41"/>
                        <String ID="segment_168" CONTENT="sub" HPOS="468" VPOS="1141" WIDTH="37" HEIGHT="56" WC="0.9999">
                            <Shape>
                                <Polygon POINTS="468 1146 468 1197 505 1193 505 1141"/>
                            </Shape>
                            <Glyph ID="char_516" CONTENT="s" HPOS="468" VPOS="1146" WIDTH="0" HEIGHT="51" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="468 1146 468 1197 468 1197 468 1146"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_517" CONTENT="u" HPOS="474" VPOS="1141" WIDTH="6" HEIGHT="56" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="474 1143 474 1197 480 1196 480 1141"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_518" CONTENT="b" HPOS="505" VPOS="1141" WIDTH="0" HEIGHT="52" GC="0.9996">
                                <Shape>
                                    <Polygon POINTS="505 1141 505 1193 505 1193 505 1141"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_169" HPOS="517"  VPOS="1141" WIDTH="6"  HEIGHT="53"/>
                        <String ID="segment_170" CONTENT="firmamento" HPOS="548" VPOS="1141" WIDTH="184" HEIGHT="57" WC="0.9835">
                            <Shape>
                                <Polygon POINTS="548 1141 548 1197 732 1198 732 1148"/>
                            </Shape>
                            <Glyph ID="char_520" CONTENT="f" HPOS="548" VPOS="1141" WIDTH="6" HEIGHT="57" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="548 1141 548 1197 554 1198 554 1141"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_521" CONTENT="i" HPOS="560" VPOS="1141" WIDTH="0" HEIGHT="57" GC="0.9996">
                                <Shape>
                                    <Polygon POINTS="560 1141 560 1198 560 1198 560 1141"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_522" CONTENT="r" HPOS="585" VPOS="1152" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="585 1152 585 1196 585 1196 585 1152"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_523" CONTENT="m" HPOS="603" VPOS="1151" WIDTH="6" HEIGHT="42" GC="0.997">
                                <Shape>
                                    <Polygon POINTS="603 1151 603 1193 609 1192 609 1151"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_524" CONTENT="a" HPOS="634" VPOS="1149" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="634 1149 634 1193 634 1193 634 1149"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_525" CONTENT="m" HPOS="652" VPOS="1150" WIDTH="6" HEIGHT="44" GC="0.8842">
                                <Shape>
                                    <Polygon POINTS="652 1150 652 1194 658 1194 658 1151"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_526" CONTENT="e" HPOS="683" VPOS="1153" WIDTH="6" HEIGHT="43" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="683 1154 683 1196 689 1196 689 1153"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_527" CONTENT="n" HPOS="713" VPOS="1145" WIDTH="0" HEIGHT="52" GC="0.9547">
                                <Shape>
                                    <Polygon POINTS="713 1145 713 1197 713 1197 713 1145"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_528" CONTENT="t" HPOS="726" VPOS="1146" WIDTH="0" HEIGHT="52" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="726 1146 726 1198 726 1198 726 1146"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_529" CONTENT="o" HPOS="732" VPOS="1148" WIDTH="0" HEIGHT="50" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="732 1148 732 1198 732 1198 732 1148"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_171" HPOS="756"  VPOS="1149" WIDTH="6"  HEIGHT="43"/>
                        <String ID="segment_172" CONTENT="ab" HPOS="781" VPOS="1139" WIDTH="24" HEIGHT="51" WC="0.9982">
                            <Shape>
                                <Polygon POINTS="781 1139 781 1190 805 1190 805 1139"/>
                            </Shape>
                            <Glyph ID="char_531" CONTENT="a" HPOS="781" VPOS="1139" WIDTH="6" HEIGHT="51" GC="0.9998">
                                <Shape>
                                    <Polygon POINTS="781 1139 781 1190 787 1190 787 1139"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_532" CONTENT="b" HPOS="805" VPOS="1139" WIDTH="0" HEIGHT="51" GC="0.9965">
                                <Shape>
                                    <Polygon POINTS="805 1139 805 1190 805 1190 805 1139"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_173" HPOS="818"  VPOS="1139" WIDTH="0"  HEIGHT="57"/>
                        <String ID="segment_174" CONTENT="hie" HPOS="830" VPOS="1139" WIDTH="53" HEIGHT="57" WC="0.7926">
                            <Shape>
                                <Polygon POINTS="830 1139 830 1196 883 1182 883 1182"/>
                            </Shape>
                            <Glyph ID="char_534" CONTENT="h" HPOS="830" VPOS="1139" WIDTH="6" HEIGHT="57" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="830 1139 830 1196 836 1195 836 1139"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_535" CONTENT="i" HPOS="854" VPOS="1140" WIDTH="6" HEIGHT="53" GC="0.9965">
                                <Shape>
                                    <Polygon POINTS="854 1140 854 1193 860 1192 860 1143"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_536" CONTENT="e" HPOS="883" VPOS="1182" WIDTH="0" HEIGHT="0" GC="0.3813">
                                <Shape>
                                    <Polygon POINTS="883 1182 883 1182 883 1182 883 1182"/>
                                </Shape>
                            </Glyph>
                        </String>
                    </TextLine>

                    <TextLine ID="_405640e1-7299-4f67-83ca-ec0098ba76d3" HPOS="123" VPOS="1213" WIDTH="786" HEIGHT="59" BASELINE="124 1258 909 1253" TAGREFS="TYPE_1">
                        <Shape>
                            <Polygon POINTS="124 1258 124 1268 157 1272 158 1272 213 1266 268 1272 269 1272 324 1265 334 1271 335 1271 336 1271 337 1272 427 1272 427 1271 428 1271 451 1265 458 1269 459 1269 460 1269 461 1269 462 1269 476 1266 562 1270 563 1270 711 1263 730 1269 731 1269 732 1269 733 1269 761 1262 798 1268 799 1268 800 1268 820 1262 874 1268 875 1268 908 1262 909 1253 905 1221 891 1225 873 1218 872 1218 871 1218 870 1218 853 1224 818 1213 817 1213 751 1213 750 1213 707 1214 706 1214 705 1214 688 1227 647 1227 623 1218 622 1218 621 1218 577 1228 510 1228 483 1215 482 1215 447 1215 446 1215 445 1215 444 1215 430 1226 385 1228 326 1221 325 1221 279 1223 278 1223 277 1223 269 1230 198 1230 148 1221 147 1221 146 1221 123 1226 124 1258"/>
                        </Shape>
                        <String ID="segment_175" CONTENT="que" HPOS="136" VPOS="1222" WIDTH="52" HEIGHT="50" WC="1.0">
                            <Shape>
                                <Polygon POINTS="136 1223 136 1269 188 1269 188 1228"/>
                            </Shape>
                            <Glyph ID="char_537" CONTENT="q" HPOS="136" VPOS="1223" WIDTH="0" HEIGHT="46" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="136 1223 136 1269 136 1269 136 1223"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_538" CONTENT="u" HPOS="153" VPOS="1222" WIDTH="6" HEIGHT="50" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="153 1222 153 1272 159 1272 159 1223"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_539" CONTENT="e" HPOS="188" VPOS="1228" WIDTH="0" HEIGHT="41" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="188 1228 188 1269 188 1269 188 1228"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_176" HPOS="200"  VPOS="1230" WIDTH="0"  HEIGHT="37"/>
                        <String ID="segment_177" CONTENT="erant" HPOS="229" VPOS="1222" WIDTH="76" HEIGHT="50" WC="1.0">
                            <Shape>
                                <Polygon POINTS="229 1230 229 1268 305 1267 305 1222"/>
                            </Shape>
                            <Glyph ID="char_541" CONTENT="e" HPOS="229" VPOS="1230" WIDTH="6" HEIGHT="38" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="229 1230 229 1268 235 1268 235 1230"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_542" CONTENT="r" HPOS="252" VPOS="1230" WIDTH="0" HEIGHT="40" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="252 1230 252 1270 252 1270 252 1230"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_543" CONTENT="a" HPOS="264" VPOS="1230" WIDTH="0" HEIGHT="42" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="264 1230 264 1272 264 1272 264 1230"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_544" CONTENT="n" HPOS="293" VPOS="1222" WIDTH="0" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="293 1222 293 1269 293 1269 293 1222"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_545" CONTENT="t" HPOS="305" VPOS="1222" WIDTH="0" HEIGHT="45" GC="0.9998">
                                <Shape>
                                    <Polygon POINTS="305 1222 305 1267 305 1267 305 1222"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_178" HPOS="316"  VPOS="1221" WIDTH="0"  HEIGHT="45"/>
                        <String ID="segment_179" CONTENT="super" HPOS="346" VPOS="1223" WIDTH="87" HEIGHT="49" WC="0.9898">
                            <Shape>
                                <Polygon POINTS="346 1223 346 1272 433 1270 433 1224"/>
                            </Shape>
                            <Glyph ID="char_547" CONTENT="s" HPOS="346" VPOS="1223" WIDTH="0" HEIGHT="49" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="346 1223 346 1272 346 1272 346 1223"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_548" CONTENT="u" HPOS="351" VPOS="1224" WIDTH="6" HEIGHT="48" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="351 1224 351 1272 357 1272 357 1225"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_549" CONTENT="p" HPOS="375" VPOS="1227" WIDTH="0" HEIGHT="45" GC="0.9998">
                                <Shape>
                                    <Polygon POINTS="375 1227 375 1272 375 1272 375 1227"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_550" CONTENT="e" HPOS="410" VPOS="1227" WIDTH="6" HEIGHT="45" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="410 1227 410 1272 416 1272 416 1227"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_551" CONTENT="r" HPOS="433" VPOS="1224" WIDTH="0" HEIGHT="46" GC="0.949">
                                <Shape>
                                    <Polygon POINTS="433 1224 433 1270 433 1270 433 1224"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_180" HPOS="445"  VPOS="1215" WIDTH="0"  HEIGHT="52"/>
                        <String ID="segment_181" CONTENT="firmamentu." HPOS="474" VPOS="1215" WIDTH="210" HEIGHT="55" WC="0.987">
                            <Shape>
                                <Polygon POINTS="474 1215 474 1266 684 1264 684 1227"/>
                            </Shape>
                            <Glyph ID="char_553" CONTENT="f" HPOS="474" VPOS="1215" WIDTH="0" HEIGHT="51" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="474 1215 474 1266 474 1266 474 1215"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_554" CONTENT="i" HPOS="480" VPOS="1215" WIDTH="0" HEIGHT="51" GC="0.9997">
                                <Shape>
                                    <Polygon POINTS="480 1215 480 1266 480 1266 480 1215"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_555" CONTENT="r" HPOS="509" VPOS="1227" WIDTH="0" HEIGHT="41" GC="0.9984">
                                <Shape>
                                    <Polygon POINTS="509 1227 509 1268 509 1268 509 1227"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_556" CONTENT="m" HPOS="526" VPOS="1228" WIDTH="6" HEIGHT="41" GC="0.9981">
                                <Shape>
                                    <Polygon POINTS="526 1228 526 1268 532 1269 532 1228"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_557" CONTENT="a" HPOS="550" VPOS="1228" WIDTH="5" HEIGHT="42" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="550 1228 550 1269 555 1270 555 1228"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_558" CONTENT="m" HPOS="579" VPOS="1228" WIDTH="0" HEIGHT="41" GC="0.9957">
                                <Shape>
                                    <Polygon POINTS="579 1228 579 1269 579 1269 579 1228"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_559" CONTENT="e" HPOS="608" VPOS="1221" WIDTH="0" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="608 1221 608 1268 608 1268 608 1221"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_560" CONTENT="n" HPOS="631" VPOS="1221" WIDTH="0" HEIGHT="46" GC="0.891">
                                <Shape>
                                    <Polygon POINTS="631 1221 631 1267 631 1267 631 1221"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_561" CONTENT="t" HPOS="649" VPOS="1227" WIDTH="0" HEIGHT="39" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="649 1227 649 1266 649 1266 649 1227"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_562" CONTENT="u" HPOS="654" VPOS="1227" WIDTH="0" HEIGHT="39" GC="0.9742">
                                <Shape>
                                    <Polygon POINTS="654 1227 654 1266 654 1266 654 1227"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_563" CONTENT="." HPOS="684" VPOS="1227" WIDTH="0" HEIGHT="37" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="684 1227 684 1264 684 1264 684 1227"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_182" HPOS="689"  VPOS="1222" WIDTH="6"  HEIGHT="42"/>
                        <String ID="segment_183" CONTENT="t" HPOS="759" VPOS="1213" WIDTH="6" HEIGHT="50" WC="0.9962">
                            <Shape>
                                <Polygon POINTS="759 1213 759 1262 765 1263 765 1213"/>
                            </Shape>
                            <Glyph ID="char_565" CONTENT="t" HPOS="759" VPOS="1213" WIDTH="6" HEIGHT="50" GC="0.9962">
                                <Shape>
                                    <Polygon POINTS="759 1213 759 1262 765 1263 765 1213"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_184" HPOS="771"  VPOS="1213" WIDTH="6"  HEIGHT="52"/>
                        <String ID="segment_185" CONTENT="factunre" HPOS="800" VPOS="1213" WIDTH="109" HEIGHT="55" WC="0.8604">
                            <Shape>
                                <Polygon POINTS="800 1213 800 1268 909 1253 909 1253"/>
                            </Shape>
                            <Glyph ID="char_567" CONTENT="f" HPOS="800" VPOS="1213" WIDTH="6" HEIGHT="55" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="800 1213 800 1268 806 1266 806 1213"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_568" CONTENT="a" HPOS="818" VPOS="1213" WIDTH="0" HEIGHT="50" GC="0.9977">
                                <Shape>
                                    <Polygon POINTS="818 1213 818 1263 818 1263 818 1213"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_569" CONTENT="c" HPOS="841" VPOS="1220" WIDTH="0" HEIGHT="44" GC="0.9998">
                                <Shape>
                                    <Polygon POINTS="841 1220 841 1264 841 1264 841 1220"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_570" CONTENT="t" HPOS="853" VPOS="1222" WIDTH="5" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="853 1224 853 1266 858 1266 858 1222"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_571" CONTENT="u" HPOS="864" VPOS="1220" WIDTH="0" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="864 1220 864 1267 864 1267 864 1220"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_572" CONTENT="n" HPOS="893" VPOS="1224" WIDTH="0" HEIGHT="41" GC="0.7148">
                                <Shape>
                                    <Polygon POINTS="893 1224 893 1265 893 1265 893 1224"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_573" CONTENT="r" HPOS="899" VPOS="1223" WIDTH="0" HEIGHT="41" GC="0.9495">
                                <Shape>
                                    <Polygon POINTS="899 1223 899 1264 899 1264 899 1223"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_574" CONTENT="e" HPOS="909" VPOS="1253" WIDTH="0" HEIGHT="0" GC="0.2212">
                                <Shape>
                                    <Polygon POINTS="909 1253 909 1253 909 1253 909 1253"/>
                                </Shape>
                            </Glyph>
                        </String>
                    </TextLine>

                    <TextLine ID="_818b35d4-8419-4449-ac38-4e732ac4c73f" HPOS="120" VPOS="1287" WIDTH="807" HEIGHT="57" BASELINE="121 1330 927 1325" TAGREFS="TYPE_1">
                        <Shape>
                            <Polygon POINTS="121 1330 121 1344 283 1336 392 1336 414 1343 415 1343 416 1343 479 1335 579 1341 580 1341 580 1341 605 1334 714 1341 715 1341 775 1335 782 1340 783 1340 784 1340 785 1340 926 1339 927 1325 923 1292 915 1297 843 1297 761 1287 761 1287 760 1287 742 1296 727 1291 726 1291 725 1291 724 1291 696 1298 657 1287 656 1287 600 1287 600 1287 599 1287 551 1298 516 1291 515 1291 514 1291 498 1300 475 1300 459 1294 458 1294 457 1294 382 1298 331 1288 278 1288 277 1288 276 1288 253 1301 221 1294 220 1294 219 1294 219 1294 211 1298 158 1296 157 1296 120 1301 121 1330"/>
                        </Shape>
                        <String ID="segment_186" CONTENT="est" HPOS="144" VPOS="1296" WIDTH="35" HEIGHT="47" WC="1.0">
                            <Shape>
                                <Polygon POINTS="144 1298 144 1343 179 1341 179 1297"/>
                            </Shape>
                            <Glyph ID="char_575" CONTENT="e" HPOS="144" VPOS="1298" WIDTH="0" HEIGHT="45" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="144 1298 144 1343 144 1343 144 1298"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_576" CONTENT="s" HPOS="162" VPOS="1296" WIDTH="0" HEIGHT="46" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="162 1296 162 1342 162 1342 162 1296"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_577" CONTENT="t" HPOS="179" VPOS="1297" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="179 1297 179 1341 179 1341 179 1297"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_187" HPOS="191"  VPOS="1297" WIDTH="0"  HEIGHT="44"/>
                        <String ID="segment_188" CONTENT="ita." HPOS="208" VPOS="1295" WIDTH="53" HEIGHT="45" WC="1.0">
                            <Shape>
                                <Polygon POINTS="208 1298 208 1340 261 1337 261 1297"/>
                            </Shape>
                            <Glyph ID="char_579" CONTENT="i" HPOS="208" VPOS="1298" WIDTH="0" HEIGHT="42" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="208 1298 208 1340 208 1340 208 1298"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_580" CONTENT="t" HPOS="226" VPOS="1295" WIDTH="5" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="226 1295 226 1339 231 1339 231 1296"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_581" CONTENT="a" HPOS="243" VPOS="1299" WIDTH="0" HEIGHT="39" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="243 1299 243 1338 243 1338 243 1299"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_582" CONTENT="." HPOS="261" VPOS="1297" WIDTH="0" HEIGHT="40" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="261 1297 261 1337 261 1337 261 1297"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_189" HPOS="266"  VPOS="1290" WIDTH="6"  HEIGHT="47"/>
                        <String ID="segment_190" CONTENT="Uocauitque" HPOS="284" VPOS="1288" WIDTH="192" HEIGHT="55" WC="0.9767">
                            <Shape>
                                <Polygon POINTS="284 1288 284 1336 476 1335 476 1300"/>
                            </Shape>
                            <Glyph ID="char_584" CONTENT="U" HPOS="284" VPOS="1288" WIDTH="0" HEIGHT="48" GC="0.7861">
                                <Shape>
                                    <Polygon POINTS="284 1288 284 1336 284 1336 284 1288"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_585" CONTENT="o" HPOS="324" VPOS="1288" WIDTH="0" HEIGHT="48" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="324 1288 324 1336 324 1336 324 1288"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_586" CONTENT="c" HPOS="354" VPOS="1292" WIDTH="0" HEIGHT="44" GC="0.9815">
                                <Shape>
                                    <Polygon POINTS="354 1292 354 1336 354 1336 354 1292"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_587" CONTENT="a" HPOS="365" VPOS="1295" WIDTH="6" HEIGHT="41" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="365 1295 365 1336 371 1336 371 1296"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_588" CONTENT="u" HPOS="377" VPOS="1297" WIDTH="6" HEIGHT="39" GC="0.9996">
                                <Shape>
                                    <Polygon POINTS="377 1297 377 1336 383 1336 383 1298"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_589" CONTENT="i" HPOS="400" VPOS="1297" WIDTH="0" HEIGHT="42" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="400 1297 400 1339 400 1339 400 1297"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_590" CONTENT="t" HPOS="417" VPOS="1296" WIDTH="0" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="417 1296 417 1343 417 1343 417 1296"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_591" CONTENT="q" HPOS="423" VPOS="1296" WIDTH="0" HEIGHT="46" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="423 1296 423 1342 423 1342 423 1296"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_592" CONTENT="u" HPOS="447" VPOS="1295" WIDTH="0" HEIGHT="44" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="447 1295 447 1339 447 1339 447 1295"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_593" CONTENT="e" HPOS="476" VPOS="1300" WIDTH="0" HEIGHT="35" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="476 1300 476 1335 476 1335 476 1300"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_191" HPOS="487"  VPOS="1300" WIDTH="12"  HEIGHT="36"/>
                        <String ID="segment_192" CONTENT="deus" HPOS="516" VPOS="1290" WIDTH="70" HEIGHT="50" WC="1.0">
                            <Shape>
                                <Polygon POINTS="516 1291 516 1337 586 1339 586 1290"/>
                            </Shape>
                            <Glyph ID="char_595" CONTENT="d" HPOS="516" VPOS="1291" WIDTH="0" HEIGHT="46" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="516 1291 516 1337 516 1337 516 1291"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_596" CONTENT="e" HPOS="545" VPOS="1297" WIDTH="6" HEIGHT="42" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="545 1297 545 1339 551 1339 551 1298"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_597" CONTENT="u" HPOS="557" VPOS="1297" WIDTH="0" HEIGHT="43" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="557 1297 557 1340 557 1340 557 1297"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_598" CONTENT="s" HPOS="586" VPOS="1290" WIDTH="0" HEIGHT="49" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="586 1290 586 1339 586 1339 586 1290"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_193" HPOS="598"  VPOS="1287" WIDTH="5"  HEIGHT="49"/>
                        <String ID="segment_194" CONTENT="firmamentum" HPOS="627" VPOS="1287" WIDTH="215" HEIGHT="54" WC="0.9989">
                            <Shape>
                                <Polygon POINTS="627 1287 627 1335 842 1340 842 1297"/>
                            </Shape>
                            <Glyph ID="char_600" CONTENT="f" HPOS="627" VPOS="1287" WIDTH="0" HEIGHT="48" GC="0.9993">
                                <Shape>
                                    <Polygon POINTS="627 1287 627 1335 627 1335 627 1287"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_601" CONTENT="i" HPOS="638" VPOS="1287" WIDTH="0" HEIGHT="49" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="638 1287 638 1336 638 1336 638 1287"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_602" CONTENT="r" HPOS="662" VPOS="1288" WIDTH="0" HEIGHT="50" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="662 1288 662 1338 662 1338 662 1288"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_603" CONTENT="m" HPOS="679" VPOS="1293" WIDTH="6" HEIGHT="46" GC="0.9981">
                                <Shape>
                                    <Polygon POINTS="679 1293 679 1339 685 1339 685 1295"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_604" CONTENT="a" HPOS="708" VPOS="1295" WIDTH="0" HEIGHT="46" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="708 1295 708 1341 708 1341 708 1295"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_605" CONTENT="m" HPOS="731" VPOS="1292" WIDTH="6" HEIGHT="47" GC="0.9979">
                                <Shape>
                                    <Polygon POINTS="731 1292 731 1339 737 1339 737 1294"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_606" CONTENT="e" HPOS="760" VPOS="1287" WIDTH="6" HEIGHT="49" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="760 1287 760 1336 766 1336 766 1288"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_607" CONTENT="n" HPOS="789" VPOS="1290" WIDTH="0" HEIGHT="50" GC="0.9987">
                                <Shape>
                                    <Polygon POINTS="789 1290 789 1340 789 1340 789 1290"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_608" CONTENT="t" HPOS="801" VPOS="1292" WIDTH="0" HEIGHT="48" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="801 1292 801 1340 801 1340 801 1292"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_609" CONTENT="u" HPOS="807" VPOS="1293" WIDTH="6" HEIGHT="47" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="807 1293 807 1340 813 1340 813 1293"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_610" CONTENT="m" HPOS="842" VPOS="1297" WIDTH="0" HEIGHT="43" GC="0.994">
                                <Shape>
                                    <Polygon POINTS="842 1297 842 1340 842 1340 842 1297"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_195" HPOS="865"  VPOS="1297" WIDTH="6"  HEIGHT="42"/>
                        <String ID="segment_196" CONTENT="ce." HPOS="900" VPOS="1296" WIDTH="27" HEIGHT="43" WC="0.8866">
                            <Shape>
                                <Polygon POINTS="900 1297 900 1339 927 1325 927 1325"/>
                            </Shape>
                            <Glyph ID="char_612" CONTENT="c" HPOS="900" VPOS="1297" WIDTH="0" HEIGHT="42" GC="0.9994">
                                <Shape>
                                    <Polygon POINTS="900 1297 900 1339 900 1339 900 1297"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_613" CONTENT="e" HPOS="917" VPOS="1296" WIDTH="0" HEIGHT="43" GC="0.9977">
                                <Shape>
                                    <Polygon POINTS="917 1296 917 1339 917 1339 917 1296"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_614" CONTENT="." HPOS="927" VPOS="1325" WIDTH="0" HEIGHT="0" GC="0.6625">
                                <Shape>
                                    <Polygon POINTS="927 1325 927 1325 927 1325 927 1325"/>
                                </Shape>
                            </Glyph>
                        </String>
                    </TextLine>

                    <TextLine ID="_60c02bd2-40c3-48e1-ac3b-299b7e9a21b8" HPOS="122" VPOS="1362" WIDTH="802" HEIGHT="57" BASELINE="122 1399 924 1399" TAGREFS="TYPE_1">
                        <Shape>
                            <Polygon POINTS="122 1399 122 1415 170 1419 171 1419 171 1419 186 1411 228 1410 295 1419 296 1419 297 1419 315 1410 382 1416 383 1416 384 1416 408 1410 487 1415 488 1415 489 1415 505 1410 529 1419 530 1419 531 1419 628 1419 628 1419 629 1419 647 1410 728 1410 776 1418 777 1418 826 1410 836 1417 837 1417 838 1417 872 1419 873 1419 874 1419 892 1410 924 1410 924 1399 924 1372 872 1362 844 1362 843 1362 842 1362 841 1362 824 1372 814 1367 813 1367 812 1367 722 1372 677 1368 676 1368 676 1368 659 1372 532 1365 531 1365 485 1372 475 1365 474 1365 473 1365 472 1365 432 1372 385 1368 384 1368 360 1372 319 1362 318 1362 249 1362 248 1362 247 1362 247 1362 229 1373 193 1373 157 1362 156 1362 122 1362 122 1399"/>
                        </Shape>
                        <String ID="segment_197" CONTENT="lume" HPOS="139" VPOS="1362" WIDTH="64" HEIGHT="55" WC="0.8085">
                            <Shape>
                                <Polygon POINTS="139 1362 139 1416 203 1411 203 1373"/>
                            </Shape>
                            <Glyph ID="char_615" CONTENT="l" HPOS="139" VPOS="1362" WIDTH="0" HEIGHT="54" GC="0.8964">
                                <Shape>
                                    <Polygon POINTS="139 1362 139 1416 139 1416 139 1362"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_616" CONTENT="u" HPOS="145" VPOS="1362" WIDTH="0" HEIGHT="55" GC="0.9965">
                                <Shape>
                                    <Polygon POINTS="145 1362 145 1417 145 1417 145 1362"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_617" CONTENT="m" HPOS="174" VPOS="1367" WIDTH="6" HEIGHT="50" GC="0.8168">
                                <Shape>
                                    <Polygon POINTS="174 1367 174 1417 180 1414 180 1369"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_618" CONTENT="e" HPOS="203" VPOS="1373" WIDTH="0" HEIGHT="38" GC="0.5244">
                                <Shape>
                                    <Polygon POINTS="203 1373 203 1411 203 1411 203 1373"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_198" HPOS="215"  VPOS="1373" WIDTH="0"  HEIGHT="37"/>
                        <String ID="segment_199" CONTENT="et" HPOS="244" VPOS="1362" WIDTH="18" HEIGHT="53" WC="0.9963">
                            <Shape>
                                <Polygon POINTS="244 1364 244 1412 262 1415 262 1362"/>
                            </Shape>
                            <Glyph ID="char_620" CONTENT="e" HPOS="244" VPOS="1362" WIDTH="6" HEIGHT="51" GC="0.9948">
                                <Shape>
                                    <Polygon POINTS="244 1364 244 1412 250 1413 250 1362"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_621" CONTENT="t" HPOS="262" VPOS="1362" WIDTH="0" HEIGHT="53" GC="0.9979">
                                <Shape>
                                    <Polygon POINTS="262 1362 262 1415 262 1415 262 1362"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_200" HPOS="273"  VPOS="1362" WIDTH="0"  HEIGHT="54"/>
                        <String ID="segment_201" CONTENT="factu" HPOS="302" VPOS="1362" WIDTH="64" HEIGHT="54" WC="0.9777">
                            <Shape>
                                <Polygon POINTS="302 1362 302 1416 366 1415 366 1371"/>
                            </Shape>
                            <Glyph ID="char_623" CONTENT="f" HPOS="302" VPOS="1362" WIDTH="0" HEIGHT="54" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="302 1362 302 1416 302 1416 302 1362"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_624" CONTENT="a" HPOS="320" VPOS="1362" WIDTH="0" HEIGHT="48" GC="0.9959">
                                <Shape>
                                    <Polygon POINTS="320 1362 320 1410 320 1410 320 1362"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_625" CONTENT="c" HPOS="337" VPOS="1366" WIDTH="0" HEIGHT="46" GC="0.8929">
                                <Shape>
                                    <Polygon POINTS="337 1366 337 1412 337 1412 337 1366"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_626" CONTENT="t" HPOS="355" VPOS="1371" WIDTH="0" HEIGHT="43" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="355 1371 355 1414 355 1414 355 1371"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_627" CONTENT="u" HPOS="361" VPOS="1371" WIDTH="5" HEIGHT="44" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="361 1372 361 1414 366 1415 366 1371"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_202" HPOS="419"  VPOS="1371" WIDTH="0"  HEIGHT="40"/>
                        <String ID="segment_203" CONTENT="est" HPOS="448" VPOS="1366" WIDTH="35" HEIGHT="49" WC="1.0">
                            <Shape>
                                <Polygon POINTS="448 1369 448 1413 483 1415 483 1371"/>
                            </Shape>
                            <Glyph ID="char_629" CONTENT="e" HPOS="448" VPOS="1369" WIDTH="0" HEIGHT="44" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="448 1369 448 1413 448 1413 448 1369"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_630" CONTENT="s" HPOS="465" VPOS="1366" WIDTH="0" HEIGHT="48" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="465 1366 465 1414 465 1414 465 1366"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_631" CONTENT="t" HPOS="483" VPOS="1371" WIDTH="0" HEIGHT="44" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="483 1371 483 1415 483 1415 483 1371"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_204" HPOS="494"  VPOS="1370" WIDTH="6"  HEIGHT="43"/>
                        <String ID="segment_205" CONTENT="uespere" HPOS="518" VPOS="1366" WIDTH="134" HEIGHT="53" WC="0.9913">
                            <Shape>
                                <Polygon POINTS="518 1367 518 1415 652 1410 652 1372"/>
                            </Shape>
                            <Glyph ID="char_633" CONTENT="u" HPOS="518" VPOS="1367" WIDTH="0" HEIGHT="48" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="518 1367 518 1415 518 1415 518 1367"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_634" CONTENT="e" HPOS="547" VPOS="1366" WIDTH="0" HEIGHT="53" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="547 1366 547 1419 547 1419 547 1366"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_635" CONTENT="s" HPOS="564" VPOS="1367" WIDTH="0" HEIGHT="52" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="564 1367 564 1419 564 1419 564 1367"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_636" CONTENT="p" HPOS="570" VPOS="1367" WIDTH="0" HEIGHT="52" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="570 1367 570 1419 570 1419 570 1367"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_637" CONTENT="e" HPOS="611" VPOS="1369" WIDTH="0" HEIGHT="50" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="611 1369 611 1419 611 1419 611 1369"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_638" CONTENT="r" HPOS="634" VPOS="1371" WIDTH="0" HEIGHT="45" GC="0.9524">
                                <Shape>
                                    <Polygon POINTS="634 1371 634 1416 634 1416 634 1371"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_639" CONTENT="e" HPOS="646" VPOS="1371" WIDTH="6" HEIGHT="39" GC="0.9872">
                                <Shape>
                                    <Polygon POINTS="646 1371 646 1410 652 1410 652 1372"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_206" HPOS="657"  VPOS="1370" WIDTH="64"  HEIGHT="40"/>
                        <String ID="segment_207" CONTENT="mane" HPOS="745" VPOS="1368" WIDTH="75" HEIGHT="50" WC="0.9861">
                            <Shape>
                                <Polygon POINTS="745 1371 745 1413 820 1411 820 1370"/>
                            </Shape>
                            <Glyph ID="char_642" CONTENT="m" HPOS="745" VPOS="1370" WIDTH="5" HEIGHT="44" GC="0.9853">
                                <Shape>
                                    <Polygon POINTS="745 1371 745 1413 750 1414 750 1370"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_643" CONTENT="a" HPOS="774" VPOS="1369" WIDTH="6" HEIGHT="49" GC="0.9991">
                                <Shape>
                                    <Polygon POINTS="774 1369 774 1418 780 1418 780 1369"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_644" CONTENT="n" HPOS="803" VPOS="1368" WIDTH="0" HEIGHT="46" GC="0.9599">
                                <Shape>
                                    <Polygon POINTS="803 1368 803 1414 803 1414 803 1368"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_645" CONTENT="e" HPOS="820" VPOS="1370" WIDTH="0" HEIGHT="41" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="820 1370 820 1411 820 1411 820 1370"/>
                                </Shape>
                            </Glyph>
                        </String>
                        <SP ID="segment_208" HPOS="826"  VPOS="1364" WIDTH="12"  HEIGHT="53"/>
                        <String ID="segment_209" CONTENT="ese" HPOS="902" VPOS="1368" WIDTH="22" HEIGHT="42" WC="0.6894">
                            <Shape>
                                <Polygon POINTS="902 1368 902 1410 924 1410 924 1399"/>
                            </Shape>
                            <Glyph ID="char_647" CONTENT="e" HPOS="902" VPOS="1368" WIDTH="0" HEIGHT="42" GC="0.5512">
                                <Shape>
                                    <Polygon POINTS="902 1368 902 1410 902 1410 902 1368"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_648" CONTENT="s" HPOS="919" VPOS="1371" WIDTH="0" HEIGHT="39" GC="0.8637">
                                <Shape>
                                    <Polygon POINTS="919 1371 919 1410 919 1410 919 1371"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_649" CONTENT="e" HPOS="924" VPOS="1399" WIDTH="0" HEIGHT="11" GC="0.6535">
                                <Shape>
                                    <Polygon POINTS="924 1399 924 1410 924 1410 924 1399"/>
                                </Shape>
                            </Glyph>
                        </String>
                    </TextLine>

                    <TextLine ID="_442b16b0-792c-4160-a02a-891d2076165b" HPOS="120" VPOS="1431" WIDTH="183" HEIGHT="55" BASELINE="121 1469 303 1467" TAGREFS="TYPE_1">
                        <Shape>
                            <Polygon POINTS="121 1469 121 1486 303 1486 303 1467 301 1438 250 1431 249 1431 176 1439 156 1435 155 1435 154 1435 153 1435 152 1435 148 1438 141 1433 140 1433 139 1433 120 1433 121 1469"/>
                        </Shape>
                        <String ID="segment_210" CONTENT="secundus." HPOS="144" VPOS="1432" WIDTH="159" HEIGHT="54" WC="0.8627">
                            <Shape>
                                <Polygon POINTS="144 1435 144 1486 303 1467 303 1467"/>
                            </Shape>
                            <Glyph ID="char_650" CONTENT="s" HPOS="144" VPOS="1435" WIDTH="0" HEIGHT="51" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="144 1435 144 1486 144 1486 144 1435"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_651" CONTENT="e" HPOS="161" VPOS="1436" WIDTH="0" HEIGHT="50" GC="0.9934">
                                <Shape>
                                    <Polygon POINTS="161 1436 161 1486 161 1486 161 1436"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_652" CONTENT="c" HPOS="184" VPOS="1438" WIDTH="0" HEIGHT="48" GC="0.62">
                                <Shape>
                                    <Polygon POINTS="184 1438 184 1486 184 1486 184 1438"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_653" CONTENT="u" HPOS="190" VPOS="1438" WIDTH="0" HEIGHT="48" GC="0.9993">
                                <Shape>
                                    <Polygon POINTS="190 1438 190 1486 190 1486 190 1438"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_654" CONTENT="n" HPOS="224" VPOS="1434" WIDTH="0" HEIGHT="52" GC="0.802">
                                <Shape>
                                    <Polygon POINTS="224 1434 224 1486 224 1486 224 1434"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_655" CONTENT="d" HPOS="236" VPOS="1432" WIDTH="0" HEIGHT="54" GC="0.999">
                                <Shape>
                                    <Polygon POINTS="236 1432 236 1486 236 1486 236 1432"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_656" CONTENT="u" HPOS="259" VPOS="1432" WIDTH="0" HEIGHT="54" GC="0.9999">
                                <Shape>
                                    <Polygon POINTS="259 1432 259 1486 259 1486 259 1432"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_657" CONTENT="s" HPOS="288" VPOS="1436" WIDTH="0" HEIGHT="50" GC="1.0">
                                <Shape>
                                    <Polygon POINTS="288 1436 288 1486 288 1486 288 1436"/>
                                </Shape>
                            </Glyph>
                            <Glyph ID="char_658" CONTENT="." HPOS="303" VPOS="1467" WIDTH="0" HEIGHT="0" GC="0.3505">
                                <Shape>
                                    <Polygon POINTS="303 1467 303 1467 303 1467 303 1467"/>
                                </Shape>
                            </Glyph>
                        </String>
                    </TextLine>
</TextBlock>
            </PrintSpace>
        </Page>
    </Layout>
</alto>
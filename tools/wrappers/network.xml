<tool id="motifmir_network" name="Redraw the network" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>of miRNA groups at another threshold, with motifmir</description>
    <macros>
        <import>macros.xml</import>
        <import>group_macros.xml</import>
    </macros>
    <expand macro="group_topics" operation="operation_3925"/>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@FUNCTIONS@
#set $wanted_outputs = str($output.wanted)
#call $with_links
motifmir network
    $unpacked('groups', $result)
    $option('--threshold', $threshold)
    @GENE_SETS@
    $choice('--style', $output.style)
    @GROUP_FORMATS@
    @FIGURES@
    --output result &&
#end call
@SAVE@
    ]]></command>
    <inputs>
        <expand macro="saved_groups"/>
        <expand macro="threshold"/>
        <expand macro="gene_sets"/>
        <section name="output" title="Outputs" expanded="false">
            <expand macro="group_choices"/>
            <expand macro="figure_options"/>
        </section>
    </inputs>
    <outputs>
        <expand macro="group_outputs"/>
        <expand macro="enrichment_output"/>
        <expand macro="common_outputs"/>
    </outputs>
    <tests>
        <test expect_num_outputs="5">
            <param name="result" value="groups_chain_0.zip" ftype="zip"/>
            <param name="threshold" value="0.5"/>
            <section name="functions">
                <param name="gene_sets" value="gene_sets.gmt" ftype="txt"/>
            </section>
            <section name="output">
                <param name="wanted" value="drawn,xgmml,record"/>
                <param name="style" value="group"/>
                <param name="palette" value="red-green"/>
            </section>
            <expand macro="planted_functions"/>
            <output name="drawn" ftype="tsv">
                <assert_contents>
                    <has_line_matching expression="@FIRST_GROUP@\t.*" min="45"/>
                </assert_contents>
            </output>
            <output name="xgmml" ftype="xgmml">
                <assert_contents>
                    <is_valid_xml/>
                    <has_text text="sim-miR-1"/>
                </assert_contents>
            </output>
            <output name="record" ftype="json">
                <assert_contents>
                    <has_json_property_with_value property="threshold" value="0.5"/>
                    <has_json_property_with_text property="palette" text="red-green"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Draws the network of *Find miRNA groups* again, with more or fewer interactions, other colours, or
the groups' functions. It takes seconds, because nothing is sampled again.

**Example**

At the usual threshold of 0.9 your network has only a few interactions. Choose the run's *Complete
result* and a threshold of 0.5, to see all that are more likely than not.

**Reading the result**

A lower threshold draws more interactions, and more of them are wrong: of those with a probability
of 0.5, about half. No probability changes, so the tables of interactions and groups stay the same.

@NETWORK_HELP@

@REPORT_HELP@
    ]]></help>
    <citations>
        <expand macro="cite_groupmir"/>
    </citations>
</tool>

<tool id="motifmir_merge" name="Merge chains" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>that motifmir ran as separate jobs</description>
    <macros>
        <import>macros.xml</import>
        <import>motif_macros.xml</import>
        <import>group_macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@FUNCTIONS@
#set $wanted_outputs = str($source.wanted)
#call $with_links
motifmir merge
    #for $number, $result in enumerate($results, 1)
        $unpacked(str($number), $result)
    #end for
    #if $source.kind == 'motifs'
        @MOTIF_FORMATS@
    #else
        $option('--threshold', $source.threshold)
        $choice('--style', $source.style)
        @GROUP_FORMATS@
    #end if
    @FIGURES@
    @THREADS@
    --output result &&
#end call
{
    test -f 'result/${source.kind}.tsv' ||
    { echo 'Error: these chains come from the other tool; change "The chains come from".' >&2; false; };
} &&
@SAVE@
    ]]></command>
    <inputs>
        <param name="results" type="data" format="zip" multiple="true" min="2" label="Complete results of the chains" help="A collection, or several datasets."/>
        <conditional name="source">
            <param name="kind" type="select" label="The chains come from">
                <option value="groups" selected="true">Find miRNA groups</option>
                <option value="motifs">Find motifs</option>
            </param>
            <when value="groups">
                <expand macro="threshold"/>
                <expand macro="group_choices"/>
            </when>
            <when value="motifs">
                <expand macro="motif_choices"/>
            </when>
        </conditional>
        <section name="output" title="Figures" expanded="false">
            <expand macro="figure_options"/>
        </section>
    </inputs>
    <outputs>
        <expand macro="group_outputs" among="source['wanted']"/>
        <expand macro="motif_outputs" among="source['wanted']"/>
        <expand macro="common_outputs" among="source['wanted']"/>
    </outputs>
    <tests>
        <test expect_num_outputs="3">
            <param name="results" value="groups_chain_1.zip,groups_chain_0.zip" ftype="zip"/>
            <conditional name="source">
                <param name="kind" value="groups"/>
                <param name="wanted" value="edges,record"/>
            </conditional>
            <expand macro="planted_edges"/>
            <output name="record" ftype="json">
                <assert_contents>
                    <has_json_property_with_value property="chain_indices" value="[0, 1]"/>
                </assert_contents>
            </output>
        </test>
        <!-- The form names the wrong tool -->
        <test expect_failure="true" expect_exit_code="1">
            <param name="results" value="groups_chain_0.zip,groups_chain_1.zip" ftype="zip"/>
            <conditional name="source">
                <param name="kind" value="motifs"/>
            </conditional>
            <assert_stderr>
                <has_text text="Error: these chains come from the other tool"/>
            </assert_stderr>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Joins chains of *Find miRNA groups* or of *Find motifs* that ran as separate jobs. The result is the
same as if one job had run them all. It refuses chains that had different inputs or settings, and
the same chain twice.

**Example**

You gave the collection from *Plan chains* to *Find miRNA groups*, and have a collection of eight
complete results. Choose that collection here. You can run more chains later, by their numbers, and
merge them with the earlier result.

**Reading the result**

The outputs are those of the tool that ran the chains, and its help explains them. First read the
notes of any output (click its name): they say whether the chains agree. If they do not, run them
again with more sweeps.

@REPORT_HELP@
    ]]></help>
    <citations>
        <expand macro="cite_groupmir"/>
        <expand macro="cite_gibbs"/>
    </citations>
</tool>

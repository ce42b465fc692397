<tool id="motifmir_chains" name="Plan chains" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>to spread a long motifmir run over separate jobs</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
mkdir chains
#for $index in range(int($count))
    && echo $index > chains/chain_${'%03d' % $index}
#end for
    ]]></command>
    <inputs>
        <param name="count" type="integer" min="2" max="256" value="4" label="Number of chains" help="Each becomes one job."/>
    </inputs>
    <outputs>
        <collection name="chains" type="list" label="Chains">
            <discover_datasets pattern="__designation__" directory="chains" format="txt"/>
        </collection>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <param name="count" value="3"/>
            <output_collection name="chains" type="list" count="3">
                <element name="chain_002" ftype="txt">
                    <assert_contents>
                        <has_line line="2"/>
                    </assert_contents>
                </element>
            </output_collection>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Both motifmir samplers run several independent chains and check that they agree. For a large data
set, each chain can be a job of its own, so that a cluster runs them side by side. This tool makes
the list of chains.

**Example**

1. Run this tool for 8 chains.
2. In *Find miRNA groups* or *Find motifs*, open *Sampling*, choose *One chain for each item from
   Plan chains*, and give it the whole collection. Galaxy starts 8 jobs.
3. Give their collection of complete results to *Merge chains*.

The workflow *miRNA groups, one job for each chain* does all three steps.

**Reading the result**

A collection with one small dataset for each chain, which holds only that chain's number.
    ]]></help>
    <citations>
        <expand macro="cite_groupmir"/>
    </citations>
</tool>

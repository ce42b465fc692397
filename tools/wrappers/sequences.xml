<tool id="motifmir_sequences" name="Get sequences" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>of peaks or promoters from a genome, with motifmir</description>
    <macros>
        <import>macros.xml</import>
        <import>motif_macros.xml</import>
    </macros>
    <expand macro="motif_topics" operation="operation_0369"/>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@FUNCTIONS@
#call $with_links
motifmir sequences
    @SEQUENCE_INPUT@
    --output sequences.fa
#end call
    ]]></command>
    <inputs>
        <conditional name="input">
            <param name="kind" type="select" label="What do you have?">
                <expand macro="region_choices"/>
            </param>
            <expand macro="region_cases"/>
        </conditional>
        <section name="advanced" title="Advanced options" expanded="false">
            <expand macro="reading_options"/>
        </section>
    </inputs>
    <outputs>
        <data name="sequences" format="fasta" from_work_dir="sequences.fa" label="Sequences (${on_string})">
            <expand macro="genome_build"/>
        </data>
    </outputs>
    <tests>
        <!-- Promoters in a genome from the history, whose build the output inherits -->
        <test expect_num_outputs="1">
            <conditional name="input">
                <param name="kind" value="promoters"/>
                <param name="file" value="genes.txt" ftype="txt"/>
                <param name="annotation" value="genes.gtf" ftype="gtf"/>
                <conditional name="genome">
                    <param name="source" value="history"/>
                    <param name="genome" value="genome.fa" ftype="fasta" dbkey="hg19"/>
                </conditional>
                <param name="upstream" value="57"/>
                <param name="downstream" value="0"/>
            </conditional>
            <output name="sequences" ftype="fasta">
                <metadata name="dbkey" value="hg19"/>
                <metadata name="sequences" value="10"/>
                <assert_contents>
                    <has_text_matching expression="&gt;GENE1\b.*\nCCACCAGGTGGCAG"/>
                </assert_contents>
            </output>
        </test>
        <!-- A genome that lacks the peaks' chromosome -->
        <test expect_failure="true" expect_exit_code="1">
            <conditional name="input">
                <param name="kind" value="regions"/>
                <param name="file" value="peaks.bed" ftype="bed"/>
                <conditional name="genome">
                    <param name="source" value="history"/>
                    <param name="genome" value="utrs.fa" ftype="fasta"/>
                </conditional>
            </conditional>
            <assert_stderr>
                <has_text_matching expression="Error: .*peaks\.bed.*utrs\.fa"/>
                <not_has_text text="Traceback"/>
            </assert_stderr>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Cuts peaks, other regions or the promoters of a list of genes out of a genome. *Find motifs* and
*Scan for motif sites* can do this themselves; use this tool to look at the sequences, or to give
them to other programs.

**Example**

Choose a narrowPeak file from MACS2 and its genome, and under *Advanced options* ask for the 1000
strongest peaks. You get the 100 bases around each of their summits.

**Reading the result**

A FASTA file whose headers hold each sequence's place in the genome. Keep the headers: they let the
other motifmir tools give sites in genome coordinates. Promoters read along their gene's strand.
Regions that could not be cut, and genes that were not found, are counted in the dataset's notes.
    ]]></help>
    <citations>
        <expand macro="cite_gibbs"/>
    </citations>
</tool>

<tool id="motifmir_discover" name="Find motifs" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>in peaks, promoters or other sequences, with motifmir</description>
    <macros>
        <import>macros.xml</import>
        <import>motif_macros.xml</import>
    </macros>
    <expand macro="motif_topics" operation="operation_0238"/>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@FUNCTIONS@
#set $wanted_outputs = str($output.wanted)
#call $with_links
motifmir discover
    @SEQUENCE_INPUT@
    $dataset('--control', $control)
    $option('--motifs', $count)
    $choice('--taxon', $taxon)
    #if $shape.width.mode == 'range'
        $option('--min-width', $shape.width.min_width)
        $option('--max-width', $shape.width.max_width)
    #else
        $option('--width', $shape.width.width)
    #end if
    $choice('--sites', $shape.sites)
    $choice('--strands', $shape.strands)
    $shape.palindromes
    $choice('--alphabet', $advanced.alphabet)
    $option('--background-order', $advanced.background_order)
    $option('--motif-prior', $advanced.motif_prior)
    $option('--background-prior', $advanced.background_prior)
    @SAMPLING@
    @MOTIF_FORMATS@
    @FIGURES@
    --output result &&
#end call
@SAVE@
    ]]></command>
    <inputs>
        <expand macro="sequence_input"/>
        <param argument="--control" type="data" format="@FASTA_FORMATS@,bed,encodepeak,txt" optional="true" label="Control sequences" help="Of the same kind as the input, such as unbound regions or unchanged genes. Motifs are then ranked by their enrichment over these."/>
        <param name="count" argument="--motifs" type="integer" min="1" max="50" value="3" label="Motifs to report"/>
        <expand macro="taxon" label="Name DNA motifs after the known motifs of">
            <option value="none">Do not name them</option>
        </expand>
        <section name="shape" title="Width, strands and sites" expanded="false">
            <conditional name="width">
                <param name="mode" type="select" label="Width">
                    <option value="range" selected="true">Let the data choose</option>
                    <option value="fixed">Fixed</option>
                </param>
                <when value="range">
                    <param argument="--min-width" type="integer" min="2" max="100" value="6" label="Narrowest motif"/>
                    <param argument="--max-width" type="integer" min="2" max="100" value="30" label="Widest motif"/>
                </when>
                <when value="fixed">
                    <param argument="--width" type="integer" min="2" max="100" value="12" label="Width of each motif"/>
                </when>
            </conditional>
            <param argument="--sites" type="select" label="Sites of a motif in each sequence">
                <option value="zero-or-one" selected="true">None or one</option>
                <option value="one">Exactly one</option>
                <option value="any">Any number</option>
            </param>
            <expand macro="strands"/>
            <param argument="--palindromes" type="boolean" truevalue="--palindromes" falsevalue="" checked="false" label="Only motifs that read the same on both strands"/>
        </section>
        <section name="advanced" title="Advanced options" expanded="false">
            <expand macro="reading_options"/>
            <expand macro="alphabet"/>
            <param argument="--background-order" type="integer" min="0" max="5" optional="true" label="Order of the background's Markov chain" help="Leave empty to have it chosen, and adapted to each sequence."/>
            <param argument="--motif-prior" type="float" min="0.01" max="1000000" optional="true" label="Pseudocount of each letter in a motif" help="Leave empty for 0.5, or 0.35 for protein."/>
            <param argument="--background-prior" type="float" min="0.01" max="1000000" value="1.0" label="Pseudocount of each letter in the background"/>
        </section>
        <expand macro="sampling"/>
        <section name="output" title="Outputs" expanded="false">
            <expand macro="motif_choices"/>
            <expand macro="figure_options"/>
        </section>
    </inputs>
    <outputs>
        <expand macro="motif_outputs">
            <expand macro="genome_build"/>
        </expand>
        <expand macro="common_outputs"/>
    </outputs>
    <tests>
        <!-- The defaults -->
        <test expect_num_outputs="8">
            <conditional name="input">
                <param name="kind" value="sequences"/>
                <param name="file" value="sequences.fa" ftype="fasta"/>
            </conditional>
            <expand macro="planted_motif">
                <has_text text="CTCF"/>
            </expand>
            <output name="logos" ftype="png">
                <assert_contents>
                    <has_image_width min="300"/>
                </assert_contents>
            </output>
            <output_collection name="each_logo" type="list" count="3">
                <element name="motif_1" ftype="png">
                    <assert_contents>
                        <has_image_width min="200"/>
                    </assert_contents>
                </element>
            </output_collection>
            <output name="sites" ftype="tsv">
                <assert_contents>
                    <has_text_matching expression="\nmotif_1\tpeak1\t4\d\t5\d\t[+-]\t\S+\t\w*@PLANTED@"/>
                </assert_contents>
            </output>
            <output name="meme" ftype="txt">
                <assert_contents>
                    <has_text text="MOTIF motif_1"/>
                </assert_contents>
            </output>
            <output name="report" ftype="html">
                <assert_contents>
                    <has_text text="CTCF"/>
                </assert_contents>
            </output>
            <output name="saved" ftype="zip">
                <assert_contents>
                    <has_archive_member path="result/posterior.npz"/>
                </assert_contents>
            </output>
        </test>
        <!-- Peaks in a genome on the server, with controls and the other outputs -->
        <test expect_num_outputs="10">
            <conditional name="input">
                <param name="kind" value="regions"/>
                <param name="file" value="peaks.bed" ftype="bed"/>
                <conditional name="genome">
                    <param name="source" value="server"/>
                    <param name="build" value="simulated"/>
                </conditional>
            </conditional>
            <param name="control" value="control.fa" ftype="fasta"/>
            <param name="count" value="1"/>
            <section name="shape">
                <conditional name="width">
                    <param name="mode" value="fixed"/>
                    <param name="width" value="14"/>
                </conditional>
            </section>
            <section name="output">
                <param name="wanted" value="motifs,bed,xml,jaspar,transfac,matrices,figures,trace,record"/>
                <param name="figure_format" value="svg,pdf"/>
            </section>
            <expand macro="planted_motif">
                <has_text text="enrichment_pvalue"/>
            </expand>
            <output name="bed" ftype="bed">
                <metadata name="dbkey" value="simulated1"/>
                <assert_contents>
                    <has_text_matching expression="chr1\t143\t157\tmotif_1\t"/>
                </assert_contents>
            </output>
            <output name="xml" ftype="memexml">
                <assert_contents>
                    <has_element_with_path path="motifs/motif"/>
                </assert_contents>
            </output>
            <output name="jaspar" ftype="txt">
                <assert_contents>
                    <has_text text="&gt;motif_1"/>
                </assert_contents>
            </output>
            <output name="transfac" ftype="txt">
                <assert_contents>
                    <has_line line="AC  motif_1"/>
                </assert_contents>
            </output>
            <output name="matrices" ftype="tsv">
                <assert_contents>
                    <has_n_lines n="57"/>
                </assert_contents>
            </output>
            <output_collection name="figures" type="list">
                <element name="motif_1_positions" ftype="png">
                    <assert_contents>
                        <has_image_width min="200"/>
                    </assert_contents>
                </element>
            </output_collection>
            <output name="saved" ftype="zip">
                <assert_contents>
                    <has_archive_member path="result/figures/logos.svg"/>
                    <has_archive_member path="result/figures/logos.pdf"/>
                </assert_contents>
            </output>
        </test>
        <!-- Widths that contradict each other -->
        <test expect_failure="true" expect_exit_code="2">
            <conditional name="input">
                <param name="kind" value="sequences"/>
                <param name="file" value="sequences.fa" ftype="fasta"/>
            </conditional>
            <section name="shape">
                <conditional name="width">
                    <param name="mode" value="range"/>
                    <param name="min_width" value="40"/>
                </conditional>
            </section>
            <assert_stderr>
                <has_text text="Error: --min-width is 40, above"/>
                <not_has_text text="Traceback"/>
            </assert_stderr>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Finds the short patterns that your sequences share, such as the binding site of a transcription
factor in ChIP-seq peaks. It says whether each is more than chance, where its sites are, and which
known motif it resembles. The method is a Gibbs sampler, so every site comes with a probability.

**Example**

You have peaks from MACS2. Choose *Peaks or other regions of a genome*, your narrowPeak file and its
genome, and run the tool. The 100 bases around each summit are searched on both strands. For a CTCF
experiment, the table of motifs begins like this::

    motif    consensus       width  sites  evalue  significant  name
    motif_1  CCACCAGGTGGCAG  14     79     1e-140  true         CTCF

For UTRs or other single-stranded sequences written as DNA, set *Strands* to *Only as given*.

**Reading the result**

**Motifs**
  Look at *significant* first. The best candidates are always listed, even in random sequences, and
  only those marked *true* (an E-value of 0.05 or less) are findings. *name* is the closest motif in
  JASPAR; related factors bind alike, so read it as a family. *flag* warns of simple repeats and
  duplicated stretches. If *chains_agree* is *false*, run more sweeps. In ChIP-seq, a small
  *central_pvalue* points to the factor that was pulled down.

**Logos**
  The taller a letter, the more it matters at that position.

**Sites**
  Each site with the probability that it is real, counted from 1 within its sequence. The BED file
  has them in genome coordinates, for a genome browser, when the input had coordinates.

**Motifs in MEME format**
  The input of *Scan for motif sites* and *Name motifs*.

@REPORT_HELP@

Names come from JASPAR CORE, which is used under the licence CC BY 4.0.
    ]]></help>
    <citations>
        <expand macro="cite_gibbs"/>
    </citations>
</tool>

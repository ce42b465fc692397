<tool id="motifmir_match" name="Name motifs" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>by comparing them with JASPAR, other motifs or miRNA seeds, with motifmir</description>
    <macros>
        <import>macros.xml</import>
        <import>motif_macros.xml</import>
    </macros>
    <expand macro="motif_topics" operation="operation_0240"/>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@FUNCTIONS@
#call $with_links
motifmir match
    @MOTIF_FILE@
    #if $library.kind == 'jaspar'
        $choice('--taxon', $library.taxon)
    #elif $library.kind == 'motifs'
        $dataset('--against', $library.against)
    #else
        $dataset('--mirnas', $library.mirnas)
        $option('--species', $library.species)
    #end if
    $option('--top', $advanced.top)
    $option('--max-evalue', $advanced.max_evalue)
    @THREADS@
    --output matches.tsv
#end call
    ]]></command>
    <inputs>
        <expand macro="motif_file"/>
        <conditional name="library">
            <param name="kind" type="select" label="Compare them with">
                <option value="jaspar" selected="true">Transcription factors in JASPAR</option>
                <option value="motifs">Motifs in the history</option>
                <option value="mirnas">The seed sites of miRNAs</option>
            </param>
            <when value="jaspar">
                <expand macro="taxon" label="Part of JASPAR"/>
            </when>
            <when value="motifs">
                <param argument="--against" type="data" format="txt,memexml" label="Known motifs"/>
            </when>
            <when value="mirnas">
                <param argument="--mirnas" type="data" format="@FASTA_FORMATS@,tabular" label="Mature miRNAs" help="Such as miRBase's mature.fa."/>
                <expand macro="species"/>
            </when>
        </conditional>
        <section name="advanced" title="Advanced options" expanded="false">
            <param argument="--top" type="integer" min="1" value="5" label="Matches to list for each motif"/>
            <param argument="--max-evalue" type="float" value="10" label="Largest E-value to list">
                <expand macro="above_zero"/>
            </param>
            <expand macro="motif_file_options"/>
        </section>
    </inputs>
    <outputs>
        <data name="matches" format="tsv" from_work_dir="matches.tsv" label="Matches (${on_string})"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <param name="motifs" value="motif.jaspar" ftype="txt"/>
            <section name="advanced">
                <param name="top" value="2"/>
                <repeat name="only">
                    <param name="motif" value="planted"/>
                </repeat>
            </section>
            <output name="matches" ftype="tsv">
                <assert_contents>
                    <has_n_lines n="3"/>
                    <has_text_matching expression="\nplanted\tMA\S+\tCTCF"/>
                </assert_contents>
            </output>
        </test>
        <!-- Text that means something to a shell arrives as it was typed -->
        <test expect_failure="true" expect_exit_code="1">
            <param name="motifs" value="motif.jaspar" ftype="txt"/>
            <conditional name="library">
                <param name="kind" value="mirnas"/>
                <param name="mirnas" value="mirnas.fa" ftype="fasta"/>
            </conditional>
            <section name="advanced">
                <repeat name="only">
                    <param name="motif" value="5'; echo $(pwd) `pwd` &quot;"/>
                </repeat>
            </section>
            <assert_stderr>
                <has_text text="5'; echo $(pwd) `pwd` &quot;"/>
                <not_has_text text="Traceback"/>
            </assert_stderr>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Lists the known motifs that each of your motifs is most like, trying every shift and both strands.
It compares with the transcription factors of JASPAR CORE, with any file of motifs, or with the
sites that miRNA seeds bind. It works as Tomtom does, and needs no network.

**Example**

Choose *Motifs in MEME format* from *Find motifs*, and the part of JASPAR for your organism::

    motif    target    name  pvalue  evalue  offset  strand
    motif_1  MA0139.2  CTCF  1e-09   1e-06   0       +

**Reading the result**

The best match of each motif comes first. *evalue* is how many matches this good you would expect
by chance in the whole library: far below 1 is convincing, and near or above 1 is no evidence.
Factors of one *family* bind almost the same sites, so a match names the family; which member binds
in your cells depends on which is expressed. *offset* and *strand* say how the two line up.

JASPAR CORE is used under the licence CC BY 4.0.
    ]]></help>
    <citations>
        <citation type="doi">10.1186/gb-2007-8-2-r24</citation>
    </citations>
</tool>

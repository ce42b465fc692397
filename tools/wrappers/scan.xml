<tool id="motifmir_scan" name="Scan for motif sites" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>in sequences, regions or a whole genome, with motifmir</description>
    <macros>
        <import>macros.xml</import>
        <import>motif_macros.xml</import>
    </macros>
    <expand macro="motif_topics" operation="operation_0239"/>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@FUNCTIONS@
#call $with_links
motifmir scan
    @MOTIF_FILE@
    @SEQUENCE_INPUT@
    $option('--max-pvalue', $max_pvalue)
    $choice('--format', $format)
    $option('--max-qvalue', $advanced.max_qvalue)
    $choice('--order', $advanced.order)
    #if $advanced.letters.background == 'file'
        $dataset('--background', $advanced.letters.file)
    #else
        $choice('--background', $advanced.letters.background)
    #end if
    $option('--pseudocount', $advanced.pseudocount)
    $choice('--alphabet', $advanced.alphabet)
    @THREADS@
    --output sites
#end call
    ]]></command>
    <inputs>
        <expand macro="motif_file"/>
        <expand macro="sequence_input" formats="@FASTA_FORMATS@,twobit" help="FASTA or 2bit, up to a whole genome.">
            <token name="choices">
                <option value="genome">A whole genome</option>
            </token>
            <token name="cases">
                <when value="genome">
                    <expand macro="genome"/>
                </when>
            </token>
        </expand>
        <param argument="--max-pvalue" type="float" max="1" value="0.0001" label="Largest p-value to list" help="At 0.0001, random DNA has a site of each motif every 5,000 bases. For a whole genome, try 0.000001.">
            <expand macro="above_zero"/>
        </param>
        <param argument="--format" type="select" label="Write the sites as">
            <option value="tsv" selected="true">A table, with places within each sequence</option>
            <option value="bed">BED, for a genome browser</option>
            <option value="gff3">GFF3</option>
        </param>
        <section name="advanced" title="Advanced options" expanded="false">
            <param argument="--max-qvalue" type="float" max="1" value="1" label="Largest q-value to list">
                <expand macro="above_zero"/>
            </param>
            <param argument="--order" type="select" label="Order of the sites">
                <option value="best" selected="true">Smallest p-value first</option>
                <option value="position">Along the sequences</option>
            </param>
            <conditional name="letters">
                <param argument="--background" type="select" label="Background letter frequencies">
                    <option value="auto" selected="true">The motif file's if it has any, otherwise the sequences'</option>
                    <option value="motifs">The motif file's</option>
                    <option value="sequences">The sequences'</option>
                    <option value="uniform">All equal</option>
                    <option value="file">From a dataset</option>
                </param>
                <when value="auto"/>
                <when value="motifs"/>
                <when value="sequences"/>
                <when value="uniform"/>
                <when value="file">
                    <param name="file" type="data" format="txt" label="Letter frequencies" help="A letter and its frequency on each line."/>
                </when>
            </conditional>
            <param argument="--pseudocount" type="float" min="0" max="1000000" value="0.1" label="Sites of background added to each motif"/>
            <expand macro="motif_file_options"/>
            <expand macro="reading_options"/>
            <expand macro="alphabet"/>
        </section>
    </inputs>
    <outputs>
        <data name="sites" format="tsv" from_work_dir="sites" label="Scanned sites (${on_string})">
            <change_format>
                <when input="format" value="bed" format="bed"/>
                <when input="format" value="gff3" format="gff3"/>
            </change_format>
            <expand macro="genome_build">
                <expand macro="server_build" kind="genome"/>
            </expand>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <param name="motifs" value="motif.jaspar" ftype="txt"/>
            <conditional name="input">
                <param name="kind" value="sequences"/>
                <param name="file" value="sequences.fa" ftype="fasta"/>
            </conditional>
            <output name="sites" ftype="tsv">
                <assert_contents>
                    <has_text_matching expression="\nplanted\tpeak1\t44\t57\t\+\t.*\tCCACCAGGTGGCAG"/>
                </assert_contents>
            </output>
        </test>
        <!-- A whole genome on the server -->
        <test expect_num_outputs="1">
            <param name="motifs" value="motif.jaspar" ftype="txt"/>
            <conditional name="input">
                <param name="kind" value="genome"/>
                <conditional name="genome">
                    <param name="source" value="server"/>
                    <param name="build" value="simulated"/>
                </conditional>
            </conditional>
            <param name="format" value="gff3"/>
            <output name="sites" ftype="gff3">
                <metadata name="dbkey" value="simulated1"/>
                <assert_contents>
                    <has_text_matching expression="\nchr1\tmotifmir\tnucleotide_motif\t144\t157\t\S+\t\+"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Lists every place where known motifs fit your sequences, regions or a whole genome, with an exact
p-value and a q-value for each. It reports the same sites as FIMO.

**Example**

*Find motifs* found a motif in your 1000 strongest peaks, and you want its sites in all of them.
Choose its *Motifs in MEME format*, all your peaks and their genome, and write the sites as BED.

**Reading the result**

*pvalue* is the chance that a random stretch of background fits the motif at least as well. A long
sequence offers many tries, so a small p-value alone means little. *qvalue* allows for that: among
the sites with a q-value of 0.05 or less, about one in twenty is expected by chance. Short motifs
rarely reach a small q-value in a whole genome. A fit is not proof of binding.

In the table, *start* and *end* count from 1 within the sequence, and *site* reads along the motif.
BED and GFF3 are in genome coordinates whenever the input had them.
    ]]></help>
    <citations>
        <citation type="doi">10.1093/bioinformatics/btr064</citation>
    </citations>
</tool>

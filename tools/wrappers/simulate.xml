<tool id="motifmir_simulate" name="Simulate data" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>with a known motif or known miRNA groups, with motifmir</description>
    <macros>
        <import>macros.xml</import>
        <xml name="simulated" tokens="kind,name,format,file,label">
            <data name="@NAME@" format="@FORMAT@" from_work_dir="result/@FILE@" label="Simulated @LABEL@">
                <filter>design['kind'] == '@KIND@'</filter>
            </data>
        </xml>
    </macros>
    <edam_operations>
        <edam_operation>operation_2426</edam_operation>
    </edam_operations>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@FUNCTIONS@
#if $design.kind == 'motifs'
motifmir simulate motifs
    $option('--sequences', $design.sequences)
    $option('--length', $design.length)
    $option('--width', $design.width)
    $option('--conservation', $design.conservation)
    $option('--share', $design.share)
    $option('--gc', $design.gc)
    $choice('--strands', $design.strands)
#else
motifmir simulate groupmir
    $option('--genes', $design.genes)
    $option('--mirnas', $design.mirnas)
    $option('--samples', $design.samples)
    $option('--groups', $design.groups)
    $option('--density', $design.density)
    $option('--noise', $design.noise)
    $option('--effect', $design.effect)
#end if
    $option('--seed', $seed)
    --output result
    ]]></command>
    <inputs>
        <conditional name="design">
            <param name="kind" type="select" label="Simulate">
                <option value="motifs" selected="true">DNA with a planted motif</option>
                <option value="groupmir">Expression with planted miRNA groups</option>
            </param>
            <when value="motifs">
                <param argument="--sequences" type="integer" min="1" value="100" label="Number of sequences"/>
                <param argument="--length" type="integer" min="1" value="100" label="Bases in each sequence"/>
                <param argument="--width" type="integer" min="1" value="12" label="Width of the motif"/>
                <param argument="--conservation" type="float" min="0.25" max="1" value="0.85" label="Chance of the consensus base at each position"/>
                <param argument="--share" type="float" min="0" max="1" value="0.8" label="Share of the sequences that get a site"/>
                <param argument="--gc" type="float" value="0.5" label="GC content outside the sites">
                    <validator type="in_range" min="0" max="1" exclude_min="true" exclude_max="true" message="This must be between 0 and 1."/>
                </param>
                <param argument="--strands" type="select" label="Sites lie on">
                    <option value="both" selected="true">Both strands</option>
                    <option value="forward">The forward strand</option>
                </param>
            </when>
            <when value="groupmir">
                <param argument="--genes" type="integer" min="2" max="100000" value="200" label="Number of genes"/>
                <param argument="--mirnas" type="integer" min="2" max="5000" value="20" label="Number of miRNAs"/>
                <param argument="--samples" type="integer" min="3" max="5000" value="10" label="Number of samples"/>
                <param argument="--groups" type="integer" min="0" max="200" value="5" label="Number of groups" help="Each has 2 to 5 miRNAs."/>
                <param argument="--density" type="float" min="0" max="1" value="0.1" label="Chance that a gene joins each group"/>
                <param argument="--noise" type="float" min="0" max="1" value="0.1" label="Chance that a pair in no group is falsely predicted"/>
                <param argument="--effect" type="float" min="0" max="100" value="1" label="Mean repression by one miRNA" help="In standard deviations of the noise."/>
            </when>
        </conditional>
        <expand macro="seed"/>
    </inputs>
    <outputs>
        <expand macro="simulated" kind="motifs" name="fasta" format="fasta" file="sequences.fa" label="sequences"/>
        <expand macro="simulated" kind="motifs" name="true_motif" format="txt" file="true_motif.meme" label="truth: motif"/>
        <expand macro="simulated" kind="motifs" name="true_sites" format="tsv" file="true_sites.tsv" label="truth: sites"/>
        <expand macro="simulated" kind="groupmir" name="mrna" format="tsv" file="mrna.tsv" label="gene expression"/>
        <expand macro="simulated" kind="groupmir" name="mirna" format="tsv" file="mirna.tsv" label="miRNA expression"/>
        <expand macro="simulated" kind="groupmir" name="prior" format="tsv" file="prior.tsv" label="predicted targets"/>
        <expand macro="simulated" kind="groupmir" name="true_edges" format="tsv" file="true_edges.tsv" label="truth: interactions"/>
        <expand macro="simulated" kind="groupmir" name="true_members" format="tsv" file="true_members.tsv" label="truth: members of groups"/>
    </outputs>
    <tests>
        <test expect_num_outputs="3">
            <conditional name="design">
                <param name="kind" value="motifs"/>
                <param name="sequences" value="20"/>
                <param name="share" value="0.5"/>
            </conditional>
            <output name="fasta" ftype="fasta">
                <metadata name="sequences" value="20"/>
                <assert_contents>
                    <has_line_matching expression="[ACGT]{100}" n="20"/>
                </assert_contents>
            </output>
            <output name="true_sites" ftype="tsv">
                <assert_contents>
                    <has_line_matching expression="planted\t.*\t[ACGT]{12}" n="10"/>
                </assert_contents>
            </output>
        </test>
        <test expect_num_outputs="5">
            <conditional name="design">
                <param name="kind" value="groupmir"/>
                <param name="genes" value="50"/>
                <param name="groups" value="2"/>
            </conditional>
            <output name="mrna" ftype="tsv">
                <assert_contents>
                    <has_n_lines n="51"/>
                    <has_n_columns n="11"/>
                </assert_contents>
            </output>
            <output name="true_members" ftype="tsv">
                <assert_contents>
                    <has_text text="G2"/>
                    <not_has_text text="G3"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Makes data whose answer is known, to try the tools or to see what an experiment of your size could
detect.

**Example**

You plan to measure 12 samples. Simulate expression with 12 samples, run *Find miRNA groups* on the
three simulated inputs, and compare its interactions with the true ones. Then try 24 samples.

**Reading the result**

The datasets named *truth* hold what was planted; the others are the inputs of *Find motifs* or
*Find miRNA groups*. Simulated data follow the models' own assumptions, so real data of the same
size are harder.
    ]]></help>
    <citations>
        <expand macro="cite_groupmir"/>
        <expand macro="cite_gibbs"/>
    </citations>
</tool>

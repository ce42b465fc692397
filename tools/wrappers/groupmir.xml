<tool id="motifmir_groupmir" name="Find miRNA groups" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>and the genes they repress, from paired expression, with motifmir</description>
    <macros>
        <import>macros.xml</import>
        <import>group_macros.xml</import>
        <xml name="scale" tokens="argument,label">
            <param argument="@ARGUMENT@" type="select" label="@LABEL@">
                <option value="auto" selected="true">Recognise them</option>
                <option value="counts">Raw counts</option>
                <option value="linear">Linear, such as TPM</option>
                <option value="log">Logs or ratios, to use as they are</option>
            </param>
        </xml>
        <xml name="gamma" tokens="name,argument,what" token_scale="1">
            <param name="@NAME@_shape" argument="@ARGUMENT@" type="float" value="2" label="Gamma prior of @WHAT@: shape">
                <expand macro="above_zero"/>
            </param>
            <param name="@NAME@_scale" argument="@ARGUMENT@" type="float" value="@SCALE@" label="Gamma prior of @WHAT@: scale">
                <expand macro="above_zero"/>
            </param>
        </xml>
        <xml name="counts" token_mirna="mirna_counts.tsv">
            <param name="mrna" value="gene_counts.tsv" ftype="tabular"/>
            <param name="mirna" value="@MIRNA@" ftype="tabular"/>
            <param name="prior" value="predictions.tsv" ftype="tabular"/>
        </xml>
    </macros>
    <expand macro="group_topics" operation="operation_2437"/>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@FUNCTIONS@
#set $wanted_outputs = str($output.wanted)
#call $with_links
motifmir groupmir
    $dataset('--mrna', $mrna)
    $dataset('--mirna', $mirna)
    #if $predictions.are_weights
        $dataset('--prior-weights', $prior)
    #else
        $dataset('--prior', $prior)
    #end if
    $option('--prior-score', $predictions.prior_score)
    $choice('--prior-direction', $predictions.prior_direction)
    $dataset('--mirna-families', $predictions.mirna_families)
    $dataset('--samples', $design.samples)
    #for $each in $design.covariates
        $option('--covariate', $each.covariate)
    #end for
    $option('--condition', $design.condition)
    $option('--replicates', $design.replicates)
    $option('--reference', $design.reference)
    $choice('--mrna-scale', $rows.mrna_scale)
    $choice('--mirna-scale', $rows.mirna_scale)
    $option('--min-count', $rows.min_count)
    $option('--top-genes', $rows.top_genes)
    $option('--top-mirnas', $rows.top_mirnas)
    $dataset('--keep-genes', $rows.keep_genes)
    $dataset('--keep-mirnas', $rows.keep_mirnas)
    @OTHER_NAMES@
    @GENE_SETS@
    $choice('--model', $advanced.fit.model)
    #if $advanced.fit.model == 'paper'
        --mirna-effect-prior $advanced.fit.mirna_effect_shape $advanced.fit.mirna_effect_scale
        --baseline-prior $advanced.fit.baseline_shape $advanced.fit.baseline_scale
        --effect-hyperprior $advanced.fit.effect_shape $advanced.fit.effect_scale
        --noise-hyperprior $advanced.fit.noise_shape $advanced.fit.noise_scale
    #end if
    $advanced.centre
    $option('--alpha', $advanced.alpha)
    @SAMPLING@
    $option('--max-iterations', $sampling.max_iterations)
    $option('--threshold', $output.threshold)
    $choice('--style', $output.style)
    @GROUP_FORMATS@
    @FIGURES@
    --output result &&
#end call
@SAVE@
    ]]></command>
    <inputs>
        <expand macro="table" argument="--mrna" optional="false" label="Gene expression" help="Genes in rows and samples in columns: raw counts, TPM, logs or ratios."/>
        <expand macro="table" argument="--mirna" optional="false" label="miRNA expression" help="The same samples, under the same names, in any order."/>
        <expand macro="table" argument="--prior" optional="false" label="Predicted targets" help="A download from TargetScan or miRDB, any list of miRNA and gene pairs, or the output of Predict miRNA targets."/>
        <section name="design" title="Samples and batches" expanded="false">
            <expand macro="table" argument="--samples" label="Sample sheet" help="A row for each sample. It pairs samples whose names differ between the two tables, and holds conditions, batches and replicates."/>
            <repeat name="covariates" title="Column to adjust for" help="Such as the batch.">
                <expand macro="text" argument="--covariate" label="Name of the sheet's column" optional="false">
                    <validator type="empty_field"/>
                </expand>
            </repeat>
            <expand macro="text" argument="--condition" label="Column that labels the samples in figures" help="Leave empty for the column named condition."/>
            <expand macro="text" argument="--replicates" label="Column whose equal labels mark replicates, to be averaged" help="Leave empty for the column named replicate_of."/>
            <expand macro="text" argument="--reference" label="Take log ratios to this sample or condition"/>
        </section>
        <section name="rows" title="Scales and filters" expanded="false">
            <expand macro="scale" argument="--mrna-scale" label="The genes' values are"/>
            <expand macro="scale" argument="--mirna-scale" label="The miRNAs' values are"/>
            <param argument="--min-count" type="float" min="0" value="5" label="Drop rows that reach this count in under a quarter of the samples"/>
            <param argument="--top-genes" type="integer" min="1" optional="true" label="Keep only this many of the most variable genes"/>
            <param argument="--top-mirnas" type="integer" min="1" optional="true" label="Keep only this many of the most variable miRNAs"/>
            <expand macro="table" argument="--keep-genes" label="Keep only the genes in this list"/>
            <expand macro="table" argument="--keep-mirnas" label="Keep only the miRNAs in this list"/>
        </section>
        <section name="predictions" title="Reading the predicted targets" expanded="false">
            <expand macro="text" argument="--prior-score" label="Column of scores" help="Leave empty to have it recognised."/>
            <param argument="--prior-direction" type="select" label="The stronger predictions have">
                <option value="auto" selected="true">Recognise it</option>
                <option value="higher">Higher scores</option>
                <option value="lower">Lower scores</option>
            </param>
            <expand macro="table" argument="--mirna-families" label="miRNA families" help="TargetScan's miR_Family_Info, for predictions that name seed families."/>
            <param name="are_weights" argument="--prior-weights" type="boolean" checked="false" label="Use the scores unchanged, as the published model's matrix C" help="The table must then list every pair."/>
        </section>
        <section name="names" title="Matching names between files" expanded="false">
            <expand macro="other_names"/>
        </section>
        <expand macro="gene_sets"/>
        <section name="advanced" title="Model" expanded="false">
            <conditional name="fit">
                <param argument="--model" type="select" label="Model">
                    <option value="default" selected="true">Recommended</option>
                    <option value="paper">As published, which is not reliable on real cohorts</option>
                </param>
                <when value="default"/>
                <when value="paper">
                    <expand macro="gamma" name="mirna_effect" argument="--mirna-effect-prior" what="the precision of the miRNAs' own effects" scale="10"/>
                    <expand macro="gamma" name="baseline" argument="--baseline-prior" what="the precision of the samples' baselines"/>
                    <expand macro="gamma" name="effect" argument="--effect-hyperprior" what="the parameters of the groups' effects"/>
                    <expand macro="gamma" name="noise" argument="--noise-hyperprior" what="the parameters of the noise"/>
                </when>
            </conditional>
            <param argument="--centre" type="boolean" truevalue="--centre" falsevalue="--no-centre" checked="true" label="Subtract each row's mean"/>
            <param argument="--alpha" type="float" max="10" optional="true" label="How readily groups form" help="Leave empty to have it learned; the published model uses 1.">
                <expand macro="above_zero"/>
            </param>
        </section>
        <expand macro="sampling">
            <param argument="--max-iterations" type="integer" min="2" max="10000000" value="4000" label="Most sweeps to run while waiting for the chains to agree"/>
        </expand>
        <section name="output" title="Outputs" expanded="false">
            <expand macro="threshold"/>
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
        <!-- The defaults -->
        <test expect_num_outputs="9">
            <expand macro="counts"/>
            <expand macro="planted_edges"/>
            <output name="groups" ftype="tsv">
                <assert_contents>
                    <has_text text="sim-miR-1,sim-miR-2"/>
                    <has_text text="sim-miR-3,sim-miR-4"/>
                </assert_contents>
            </output>
            <output name="members" ftype="tsv">
                <assert_contents>
                    <has_line_matching expression="G[12]\tGENE10\tgene\t.*\ttrue"/>
                </assert_contents>
            </output>
            <output name="picture" ftype="png">
                <assert_contents>
                    <has_image_width min="300"/>
                </assert_contents>
            </output>
            <output_collection name="each_group" type="list">
                <element name="G2" ftype="png">
                    <assert_contents>
                        <has_image_width min="200"/>
                    </assert_contents>
                </element>
            </output_collection>
            <output name="cyjs" ftype="cytoscapejson">
                <assert_contents>
                    <has_json_property_with_text property="id" text="sim-miR-1"/>
                </assert_contents>
            </output>
            <output name="cx2" ftype="json">
                <assert_contents>
                    <has_json_property_with_text property="CXVersion" text="2.0"/>
                    <has_text text="sim-miR-4"/>
                </assert_contents>
            </output>
            <output name="report" ftype="html">
                <assert_contents>
                    <has_text text="sim-miR-3"/>
                </assert_contents>
            </output>
        </test>
        <!-- The published model, one numbered chain, a sample sheet and gene sets -->
        <test expect_num_outputs="3">
            <expand macro="counts"/>
            <section name="design">
                <param name="samples" value="samples.tsv" ftype="tabular"/>
            </section>
            <section name="functions">
                <param name="gene_sets" value="gene_sets.gmt" ftype="txt"/>
            </section>
            <section name="advanced">
                <conditional name="fit">
                    <param name="model" value="paper"/>
                    <param name="noise_scale" value="3"/>
                </conditional>
            </section>
            <section name="sampling">
                <conditional name="split">
                    <param name="mode" value="numbered"/>
                    <param name="chain_index" value="7"/>
                    <param name="iterations" value="400"/>
                </conditional>
            </section>
            <section name="output">
                <param name="wanted" value="record"/>
            </section>
            <output name="enrichment" ftype="tsv">
                <assert_contents>
                    <has_text text="first module"/>
                </assert_contents>
            </output>
            <output name="record" ftype="json">
                <assert_contents>
                    <has_json_property_with_text property="model" text="paper"/>
                    <has_json_property_with_value property="noise_hyperprior" value="[2.0, 3.0]"/>
                    <has_json_property_with_value property="chain_index" value="7"/>
                </assert_contents>
            </output>
        </test>
        <!-- A column that the sheet lacks, named with text that means something to a shell -->
        <test expect_failure="true" expect_exit_code="1">
            <expand macro="counts"/>
            <section name="design">
                <param name="samples" value="samples.tsv" ftype="tabular"/>
                <repeat name="covariates">
                    <param name="covariate" value="batch' &amp;&amp; echo '$HOME"/>
                </repeat>
            </section>
            <assert_stderr>
                <has_text text="batch' &amp;&amp; echo '$HOME"/>
                <not_has_text text="Traceback"/>
            </assert_stderr>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Target predictions list hundreds of genes for each miRNA, and most are not repressed in your
samples. This tool uses expression to find those that are. It finds groups of miRNAs that act
together on the same genes, learns how many groups there are, and gives every interaction a
probability. The method is GroupMiR.

**Example**

You sequenced mRNA and small RNA from the same 40 tumours. Choose the two tables of raw counts, and
TargetScan's predictions as you downloaded them. Counts are filtered, normalised and logged for you::

    gene    tumour1  tumour2  ...        mirna           tumour1  tumour2  ...
    ZEB1    1520     310                 hsa-miR-200c-3p 840      9100

If the samples' names differ between the tables, or they were processed in batches, add a sheet
under *Samples and batches*. More samples give firmer answers; with ten or so, expect few
interactions to reach a high probability.

**Reading the result**

First read the notes of any output (click its name). They say how many samples, genes and miRNAs
were matched, and whether the chains agree. If they do not, run more sweeps under *Sampling*.

**Interactions**
  *probability* is the chance that the miRNA represses the gene in these samples. *score* also
  weighs the strength of the prediction, and is the order in which to follow pairs up. Expression
  shows association, so confirm the pairs that matter to you by experiment.

**Groups** and **Members**
  Trust groups with a *probability* of 0.9 or more. A gene or miRNA may be in several.

@NETWORK_HELP@

@REPORT_HELP@
    ]]></help>
    <citations>
        <expand macro="cite_groupmir"/>
    </citations>
</tool>

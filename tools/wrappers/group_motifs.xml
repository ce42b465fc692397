<tool id="motifmir_group_motifs" name="Find motifs of groups" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>in their genes' 3'UTRs, and match them to miRNA seeds, with motifmir</description>
    <macros>
        <import>macros.xml</import>
        <import>group_macros.xml</import>
    </macros>
    <expand macro="group_topics" operation="operation_0238"/>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@FUNCTIONS@
#call $with_links
motifmir group-motifs
    $unpacked('groups', $result)
    $dataset('--utrs', $utrs)
    $dataset('--mirnas', $mirnas)
    @OTHER_NAMES@
    $option('--min-probability', $advanced.min_probability)
    $option('--motifs', $advanced.motifs)
    $option('--min-width', $advanced.min_width)
    $option('--max-width', $advanced.max_width)
    $option('--chains', $advanced.chains)
    $option('--iterations', $advanced.iterations)
    $option('--burn-in', $advanced.burn_in)
    $option('--seed', $advanced.seed)
    @THREADS@
    --output result &&
#end call
@SAVE@
    ]]></command>
    <inputs>
        <expand macro="saved_groups"/>
        <expand macro="utrs"/>
        <expand macro="mature_mirnas"/>
        <section name="names" title="Matching names between files" expanded="false">
            <expand macro="other_names"/>
        </section>
        <section name="advanced" title="Advanced options" expanded="false">
            <param argument="--min-probability" type="float" min="0" max="1" value="0.5" label="Skip groups that are less probable than"/>
            <param argument="--motifs" type="integer" min="1" max="50" value="3" label="Motifs to report for each group"/>
            <param argument="--min-width" type="integer" min="2" max="100" value="6" label="Narrowest motif"/>
            <param argument="--max-width" type="integer" min="2" max="100" value="8" label="Widest motif"/>
            <expand macro="all_chains"/>
            <expand macro="burn_in"/>
            <expand macro="seed"/>
        </section>
    </inputs>
    <outputs>
        <data name="table" format="tsv" from_work_dir="result/group_motifs.tsv" label="Motifs of groups (${on_string})"/>
        <collection name="logos" type="list" label="Logos of each group (${on_string})">
            <discover_datasets pattern="(?P&lt;designation&gt;G\d+)/figures/logos\.png" directory="result" recurse="true" match_relative_path="true" format="png"/>
        </collection>
        <collection name="sites" type="list" label="Sites of each group (${on_string})">
            <discover_datasets pattern="(?P&lt;designation&gt;G\d+)/sites\.tsv" directory="result" recurse="true" match_relative_path="true" format="tsv"/>
        </collection>
        <data name="summary" format="txt" from_work_dir="result/summary.txt" label="Finding in words (${on_string})"/>
        <data name="meme" format="txt" from_work_dir="result/motifs.meme" label="Motifs in MEME format (${on_string})"/>
        <data name="saved" format="zip" label="Complete result (${on_string})"/>
    </outputs>
    <tests>
        <test expect_num_outputs="6">
            <param name="result" value="groups_chain_0.zip" ftype="zip"/>
            <param name="utrs" value="utrs.fa" ftype="fasta"/>
            <param name="mirnas" value="mirnas.fa" ftype="fasta"/>
            <output name="table" ftype="tsv">
                <assert_contents>
                    <has_text_matching expression="\ttrue\t[678]mer\S*\tsim-miR-[12]\t"/>
                    <has_text_matching expression="\ttrue\t[678]mer\S*\tsim-miR-[34]\t"/>
                </assert_contents>
            </output>
            <output_collection name="logos" type="list">
                <element name="G1" ftype="png">
                    <assert_contents>
                        <has_image_width min="200"/>
                    </assert_contents>
                </element>
            </output_collection>
            <output_collection name="sites" type="list">
                <element name="G2" ftype="tsv">
                    <assert_contents>
                        <has_line_matching expression="motif_1\tGENE.*" min="20"/>
                    </assert_contents>
                </element>
            </output_collection>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

For each miRNA group, searches the 3'UTRs of its genes for motifs that the other genes lack, and
says whether each is the site bound by the seed of one of the group's miRNAs.

**Example**

Choose the *Complete result* of *Find miRNA groups*, 3'UTRs named as the genes in your expression
table are, and miRBase's mature.fa. A finding reads::

    G1: CAGUAUUA is the 8mer site of hsa-miR-200c-3p (E-value 3e-12).

**Reading the result**

In the table, look for motifs with both *significant* and *member_seed* true; *mirnas* says whose
seed it is. A significant motif that is no member's seed may belong to another miRNA
(*closest_mirnas*) or to an RNA-binding protein.

A seed found here is independent evidence for the group only if your predicted targets were not
made from seed matches. Those of TargetScan, miRDB and *Predict miRNA targets* were, and then the
seed is expected.
    ]]></help>
    <citations>
        <expand macro="cite_groupmir"/>
        <expand macro="cite_gibbs"/>
        <expand macro="cite_seeds"/>
    </citations>
</tool>

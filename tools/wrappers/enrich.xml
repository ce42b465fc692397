<tool id="motifmir_enrich" name="Find functions of groups" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>by enrichment in gene sets or GO terms, with motifmir</description>
    <macros>
        <import>macros.xml</import>
        <import>group_macros.xml</import>
    </macros>
    <expand macro="group_topics" operation="operation_2436"/>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@FUNCTIONS@
#call $with_links
motifmir enrich
    $unpacked('groups', $result)
    @GENE_SETS@
    --gene-lists lists
    --output enrichment.tsv
#end call
    ]]></command>
    <inputs>
        <expand macro="saved_groups"/>
        <expand macro="gene_sets" open="true" optional="false"/>
    </inputs>
    <outputs>
        <data name="enrichment" format="tsv" from_work_dir="enrichment.tsv" label="Enrichment (${on_string})"/>
        <collection name="gene_lists" type="list" label="Genes of each group (${on_string})">
            <discover_datasets pattern="(?P&lt;designation&gt;G\d+)\.txt" directory="lists" format="tabular"/>
        </collection>
        <data name="universe" format="tabular" from_work_dir="lists/universe.txt" label="Gene universe (${on_string})"/>
    </outputs>
    <tests>
        <test expect_num_outputs="3">
            <param name="result" value="groups_chain_0.zip" ftype="zip"/>
            <section name="functions">
                <param name="gene_sets" value="gene_sets.gmt" ftype="txt"/>
            </section>
            <expand macro="planted_functions"/>
            <output_collection name="gene_lists" type="list">
                <element name="G1" ftype="tabular">
                    <assert_contents>
                        <has_line_matching expression="GENE(10|30)"/>
                    </assert_contents>
                </element>
            </output_collection>
            <output name="universe" ftype="tabular">
                <assert_contents>
                    <has_n_lines n="123"/>
                </assert_contents>
            </output>
        </test>
        <!-- Sizes that no set can have -->
        <test expect_failure="true" expect_exit_code="2">
            <param name="result" value="groups_chain_0.zip" ftype="zip"/>
            <section name="functions">
                <param name="gene_sets" value="gene_sets.gmt" ftype="txt"/>
                <param name="max_set_size" value="2"/>
            </section>
            <assert_stderr>
                <has_text text="Error: --max-set-size is below"/>
            </assert_stderr>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Tests whether the genes of each miRNA group share a function more often than chance would have it.
They are compared with the analysed genes that could have been targets, and not with the genome,
against which the targets of almost any miRNA look enriched.

**Example**

Choose the *Complete result* of *Find miRNA groups* and a GMT file, such as MSigDB's hallmark sets.
For the Gene Ontology, choose your species' GAF file and also go-basic.obo::

    group  term            overlap  pvalue  bonferroni  fdr
    G1     E2F_TARGETS     14       2e-09   1e-07       1e-07

**Reading the result**

*overlap* is how many of the group's genes are in the set, and *fold* is how many times more that is
than expected. Report terms with an *fdr* of 0.05 or less; *bonferroni* is the stricter correction.

Each group's genes and the universe are also given as lists. If you take them to another enrichment
tool, use the universe as its background.
    ]]></help>
    <citations>
        <expand macro="cite_groupmir"/>
        <citation type="doi">10.1111/j.2517-6161.1995.tb02031.x</citation>
    </citations>
</tool>

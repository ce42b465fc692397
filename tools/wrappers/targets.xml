<tool id="motifmir_targets" name="Predict miRNA targets" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>by seed matches in 3'UTRs, with motifmir</description>
    <macros>
        <import>macros.xml</import>
        <import>group_macros.xml</import>
    </macros>
    <expand macro="group_topics" operation="operation_0463"/>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@FUNCTIONS@
#call $with_links
motifmir targets
    $dataset('--mirnas', $mirnas)
    $dataset('--utrs', $utrs)
    $option('--species', $species)
    $choice('--weakest-site', $advanced.weakest_site)
    #if $advanced.list_sites
        --sites sites.tsv
    #end if
    --output targets.tsv
#end call
    ]]></command>
    <inputs>
        <expand macro="mature_mirnas"/>
        <expand macro="utrs"/>
        <expand macro="species"/>
        <section name="advanced" title="Advanced options" expanded="false">
            <param argument="--weakest-site" type="select" label="Weakest type of site to count">
                <option value="6mer" selected="true">6mer</option>
                <option value="7mer-A1">7mer-A1</option>
                <option value="7mer-m8">7mer-m8</option>
                <option value="8mer">8mer</option>
            </param>
            <param name="list_sites" argument="--sites" type="boolean" checked="false" label="Also list every site"/>
        </section>
    </inputs>
    <outputs>
        <data name="targets" format="tsv" from_work_dir="targets.tsv" label="Predicted targets (${on_string})"/>
        <data name="sites" format="tsv" from_work_dir="sites.tsv" label="Seed sites (${on_string})">
            <filter>advanced['list_sites']</filter>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="2">
            <param name="mirnas" value="mirnas.fa" ftype="fasta"/>
            <param name="utrs" value="utrs.fa" ftype="fasta"/>
            <section name="advanced">
                <param name="weakest_site" value="8mer"/>
                <param name="list_sites" value="true"/>
            </section>
            <output name="targets" ftype="tsv">
                <assert_contents>
                    <has_text_matching expression="\nsim-miR-[12]\tGENE([1-9]|1\d|2[0-5])\t" n="50"/>
                </assert_contents>
            </output>
            <output name="sites" ftype="tsv">
                <assert_contents>
                    <has_text_matching expression="\nsim-miR-1\tGENE1\tGENE1\t61\t68\t8mer"/>
                </assert_contents>
            </output>
        </test>
        <!-- The two files swapped -->
        <test expect_failure="true" expect_exit_code="1">
            <param name="mirnas" value="utrs.fa" ftype="fasta"/>
            <param name="utrs" value="mirnas.fa" ftype="fasta"/>
            <assert_stderr>
                <has_text_matching expression="Error: mirnas/utrs\.fa .*mature miRNAs"/>
                <not_has_text text="Traceback"/>
            </assert_stderr>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Finds the sites in each 3'UTR that pair with a miRNA's seed (its bases 2 to 8), and scores each pair
of a miRNA and a gene. Use it to make the *Predicted targets* that *Find miRNA groups* needs when no
database, such as TargetScan or miRDB, covers your species.

**Example**

Choose miRBase's mature.fa, 3'UTRs from Ensembl BioMart with gene names as their headers, and the
species, such as *dre* for zebrafish. Name the genes as your expression table does::

    mirna         gene   score
    dre-miR-430a  smad2  0.47

**Reading the result**

The score adds up a pair's sites, and strong types count more: 8mer, then 7mer-m8, 7mer-A1 and 6mer.
Conservation and the site's surroundings are not used. Most seed matches do not repress, so these
are candidates; *Find miRNA groups* tests them against your expression data.
    ]]></help>
    <citations>
        <expand macro="cite_seeds"/>
    </citations>
</tool>

<macros>
    <xml name="group_topics" tokens="operation">
        <edam_topics>
            <edam_topic>topic_0659</edam_topic>
            <edam_topic>topic_0602</edam_topic>
        </edam_topics>
        <edam_operations>
            <edam_operation>@OPERATION@</edam_operation>
        </edam_operations>
    </xml>

    <xml name="table" tokens="argument,label" token_help="" token_optional="true">
        <param argument="@ARGUMENT@" type="data" format="@TABLE_FORMATS@" optional="@OPTIONAL@" label="@LABEL@" help="@HELP@"/>
    </xml>
    <xml name="mature_mirnas">
        <param argument="--mirnas" type="data" format="@FASTA_FORMATS@,tabular" label="Mature miRNAs" help="FASTA, such as miRBase's mature.fa, or TargetScan's table of families."/>
    </xml>
    <xml name="utrs">
        <param argument="--utrs" type="data" format="@FASTA_FORMATS@,tabular" label="3'UTRs" help="FASTA named by gene, or TargetScan's table of UTRs."/>
    </xml>
    <xml name="other_names">
        <expand macro="table" argument="--gene-map" label="Other names of genes" help="If your files name genes differently: a row for each gene, with its probe, ID and symbol."/>
        <expand macro="table" argument="--mirna-aliases" label="Other names of miRNAs" help="A row for each miRNA, with its old name, new name and accession."/>
        <expand macro="species"/>
    </xml>
    <token name="@OTHER_NAMES@"><![CDATA[
    $dataset('--gene-map', $names.gene_map)
    $dataset('--mirna-aliases', $names.mirna_aliases)
    $option('--species', $names.species)
    ]]></token>

    <xml name="gene_sets" token_open="false" token_optional="true">
        <section name="functions" title="Functions of the groups" expanded="@OPEN@">
            <param argument="--gene-sets" type="data" format="txt,tabular,tabular.gz" optional="@OPTIONAL@" label="Gene sets" help="A GMT file, or the Gene Ontology's GAF file for your species."/>
            <param argument="--ontology" type="data" format="obo,txt" optional="true" label="Ontology" help="Needed with a GAF file: go-basic.obo."/>
            <expand macro="table" argument="--gene-set-map" label="Other names of genes" help="If the sets name genes differently from your data: a row for each gene, with its names."/>
            <param argument="--min-set-size" type="integer" min="1" value="3" label="Skip sets with fewer of the analysed genes than"/>
            <param argument="--max-set-size" type="integer" min="1" optional="true" label="Skip sets with more of them than"/>
        </section>
    </xml>
    <token name="@GENE_SETS@"><![CDATA[
    $dataset('--gene-sets', $functions.gene_sets)
    $dataset('--ontology', $functions.ontology)
    $dataset('--gene-set-map', $functions.gene_set_map)
    $option('--min-set-size', $functions.min_set_size)
    $option('--max-set-size', $functions.max_set_size)
    ]]></token>
    <xml name="enrichment_output">
        <data name="enrichment" format="tsv" from_work_dir="result/enrichment.tsv" label="Enrichment (${on_string})">
            <filter>functions['gene_sets']</filter>
        </data>
    </xml>

    <!-- The result of a search for groups -->
    <xml name="threshold">
        <param argument="--threshold" type="float" min="0" max="1" value="0.9" label="Draw the interactions with at least this probability"/>
    </xml>
    <xml name="style">
        <param argument="--style" type="select" label="In Cytoscape, nodes show">
            <option value="auto" selected="true">The default for this kind of result</option>
            <option value="expression">Expression, as pies</option>
            <option value="group">Their group</option>
            <option value="confidence">Confidence</option>
        </param>
    </xml>
    <xml name="group_choices">
        <param name="wanted" type="select" multiple="true" optional="true" display="checkboxes" label="Outputs" help="The complete result always holds the tables, figures and report.">
            <option value="edges" selected="true">Table of interactions</option>
            <option value="groups" selected="true">Table of groups</option>
            <option value="members" selected="true">Table of each group's members</option>
            <option value="picture" selected="true">Picture of the network</option>
            <option value="each_group" selected="true">A picture of each group</option>
            <option value="cyjs" selected="true">Network for Galaxy's viewer</option>
            <option value="cx2" selected="true">Network for Cytoscape (CX2)</option>
            <option value="xgmml">Network for Cytoscape before 3.10 (XGMML)</option>
            <option value="drawn">Table of only the interactions drawn</option>
            <expand macro="common_choices"/>
        </param>
        <expand macro="style"/>
    </xml>
    <token name="@GROUP_FORMATS@"><![CDATA[
    #if 'xgmml' in $wanted_outputs.split(',')
        --xgmml
    #end if
    ]]></token>
    <xml name="group_outputs" token_among="output['wanted']">
        <expand macro="chosen" name="edges" format="tsv" file="edges.tsv" label="Interactions" among="@AMONG@"/>
        <expand macro="chosen" name="groups" format="tsv" file="groups.tsv" label="Groups" among="@AMONG@"/>
        <expand macro="chosen" name="members" format="tsv" file="members.tsv" label="Members" among="@AMONG@"/>
        <expand macro="chosen" name="drawn" format="tsv" file="network_edges.tsv" label="Interactions drawn" among="@AMONG@"/>
        <expand macro="chosen" name="picture" format="png" file="figures/network.png" label="Picture of the network" among="@AMONG@"/>
        <collection name="each_group" type="list" label="Picture of each group (${on_string})">
            <discover_datasets pattern="(?P&lt;designation&gt;G\d+)_network\.png" directory="result/figures" format="png"/>
            <filter>'each_group' in (@AMONG@ or [])</filter>
        </collection>
        <expand macro="chosen" name="cyjs" format="cytoscapejson" file="network.cyjs" label="Network for Galaxy's viewer" among="@AMONG@"/>
        <expand macro="chosen" name="cx2" format="json" file="network.cx2" label="Network for Cytoscape, CX2" among="@AMONG@"/>
        <expand macro="chosen" name="xgmml" format="xgmml" file="network.xgmml" label="Network for Cytoscape, XGMML" among="@AMONG@"/>
    </xml>
    <token name="@NETWORK_HELP@"><![CDATA[
**Network**
  The picture shows each group with its miRNAs and genes. To explore it here, open *Network for
  Galaxy's viewer* and choose *Cytoscape* under *Visualize*. To restyle or extend it, download
  *Network for Cytoscape*, change its ending to .cx2, and import it into Cytoscape 3.10 or later
  (File, Import, Network from File).
    ]]></token>

    <!-- For tests. Each of the two planted groups has 50 interactions. -->
    <token name="@FIRST_GROUP@">sim-miR-[12]\tGENE([1-9]|1\d|2[0-5])</token>
    <token name="@SECOND_GROUP@">sim-miR-[34]\tGENE(2[6-9]|[34]\d|50)</token>
    <xml name="planted_edges">
        <output name="edges" ftype="tsv">
            <assert_contents>
                <has_line_matching expression="@FIRST_GROUP@\t(1|0\.9\d*)\t.*" min="45"/>
                <has_line_matching expression="@SECOND_GROUP@\t(1|0\.9\d*)\t.*" min="45"/>
                <has_line_matching expression="\S+\t\S+\t(1|0\.9\d*)\t.*" max="105"/>
            </assert_contents>
        </output>
    </xml>
    <xml name="planted_functions">
        <output name="enrichment" ftype="tsv">
            <assert_contents>
                <has_line_matching expression="G\d\tfirst module\t2[3-5]\t\S+e-\d\d\t.*"/>
                <has_line_matching expression="G\d\tsecond module\t2[3-5]\t\S+e-\d\d\t.*"/>
            </assert_contents>
        </output>
    </xml>
</macros>

<macros>
    <xml name="motif_topics" tokens="operation">
        <edam_topics>
            <edam_topic>topic_0160</edam_topic>
        </edam_topics>
        <edam_operations>
            <edam_operation>@OPERATION@</edam_operation>
        </edam_operations>
    </xml>

    <!-- Sequences, or regions of a genome -->
    <xml name="genome">
        <conditional name="genome">
            <param name="source" type="select" label="Take the genome from">
                <option value="server" selected="true">This server</option>
                <option value="history">The history</option>
            </param>
            <when value="server">
                <param name="build" argument="--genome" type="select" label="Genome" help="The build on which your coordinates were found.">
                    <options from_data_table="all_fasta">
                        <filter type="sort_by" column="2"/>
                    </options>
                    <validator type="no_options" message="This server has no genomes; take one from the history."/>
                </param>
            </when>
            <when value="history">
                <param argument="--genome" type="data" format="@FASTA_FORMATS@,twobit" label="Genome" help="FASTA or 2bit."/>
            </when>
        </conditional>
    </xml>
    <xml name="region_choices">
        <option value="regions">Peaks or other regions of a genome</option>
        <option value="promoters">A list of genes, whose promoters are used</option>
    </xml>
    <xml name="region_cases">
        <when value="regions">
            <param name="file" type="data" format="bed,encodepeak,interval,tabular" label="Regions" help="BED, or narrowPeak as MACS writes it."/>
            <expand macro="genome"/>
            <param argument="--window" type="integer" min="0" optional="true" label="Bases to cut around each summit or middle" help="Leave empty for 100 around summits, and whole regions where there is no summit. 0 keeps all regions whole."/>
        </when>
        <when value="promoters">
            <param name="file" type="data" format="@TABLE_FORMATS@" label="Genes" help="One name or ID on each line."/>
            <param argument="--annotation" type="data" format="gtf,gff3,gff" label="Gene annotation" help="GTF or GFF3, for the same build as the genome."/>
            <expand macro="genome"/>
            <param argument="--upstream" type="integer" value="1000" label="Bases before the gene's start"/>
            <param argument="--downstream" type="integer" value="100" label="Bases from the gene's start on"/>
        </when>
    </xml>
    <xml name="sequence_input" token_formats="@FASTA_FORMATS@" token_help="DNA, RNA or protein, in FASTA format.">
        <conditional name="input">
            <param name="kind" type="select" label="What do you have?">
                <option value="sequences" selected="true">Sequences</option>
                <expand macro="region_choices"/>
                <yield name="choices"/>
            </param>
            <when value="sequences">
                <param name="file" type="data" format="@FORMATS@" label="Sequences" help="@HELP@"/>
            </when>
            <expand macro="region_cases"/>
            <yield name="cases"/>
        </conditional>
    </xml>
    <xml name="reading_options">
        <param argument="--top" type="integer" min="1" optional="true" label="Use only this many of the strongest peaks, or of the first sequences"/>
        <param argument="--mask-lowercase" type="boolean" truevalue="--mask-lowercase" falsevalue="" checked="false" label="Ignore lower-case letters" help="Genomes often mark repeats in lower case."/>
    </xml>
    <token name="@SEQUENCE_INPUT@"><![CDATA[
    #if $input.kind != 'genome'
        $linked('input', $input.file)
    #end if
    #if $input.kind in ('regions', 'promoters')
        --genome
    #end if
    #if $input.kind != 'sequences'
        #if $input.genome.source == 'server'
            '$input.genome.build.fields.path'
        #else
            $linked('genome', $input.genome.genome)
        #end if
    #end if
    #if $input.kind == 'regions'
        $option('--window', $input.window)
    #elif $input.kind == 'promoters'
        $dataset('--annotation', $input.annotation)
        $option('--upstream', $input.upstream)
        $option('--downstream', $input.downstream)
    #end if
    $option('--top', $advanced.top)
    $advanced.mask_lowercase
    ]]></token>

    <!-- Outputs inherit the build of the inputs, unless a genome on the server was chosen. -->
    <xml name="server_build" tokens="kind">
        <when value="@KIND@">
            <conditional name="input.genome.source">
                <when value="server">
                    <action type="metadata" name="dbkey">
                        <option type="from_data_table" name="all_fasta" column="1" offset="0">
                            <filter type="param_value" ref="input.genome.build" column="0"/>
                        </option>
                    </action>
                </when>
            </conditional>
        </when>
    </xml>
    <xml name="genome_build">
        <actions>
            <conditional name="input.kind">
                <expand macro="server_build" kind="regions"/>
                <expand macro="server_build" kind="promoters"/>
                <yield/>
            </conditional>
        </actions>
    </xml>

    <xml name="alphabet">
        <param argument="--alphabet" type="select" label="Alphabet">
            <option value="auto" selected="true">Recognise it</option>
            <option value="dna">DNA</option>
            <option value="rna">RNA</option>
            <option value="protein">Protein</option>
        </param>
    </xml>
    <xml name="strands">
        <param argument="--strands" type="select" label="Strands">
            <option value="auto" selected="true">Both for DNA, otherwise as given</option>
            <option value="both">Both</option>
            <option value="forward">Only as given, as for UTRs</option>
        </param>
    </xml>
    <xml name="taxon" tokens="label">
        <param argument="--taxon" type="select" label="@LABEL@">
            <option value="vertebrates" selected="true">Vertebrates</option>
            <option value="plants">Plants</option>
            <option value="insects">Insects</option>
            <option value="fungi">Fungi</option>
            <option value="nematodes">Nematodes</option>
            <option value="urochordates">Urochordates</option>
            <option value="all">All of these</option>
            <yield/>
        </param>
    </xml>

    <!-- A file of motifs -->
    <xml name="motif_file">
        <param name="motifs" type="data" format="txt,memexml" label="Motifs" help="'Motifs in MEME format' from Find motifs, or any MEME, STREME, JASPAR, TRANSFAC or HOMER file."/>
    </xml>
    <xml name="motif_file_options">
        <repeat name="only" title="Motif to use" help="With none listed, all are used.">
            <expand macro="text" argument="--motif" label="ID or name" optional="false">
                <validator type="empty_field"/>
            </expand>
        </repeat>
        <expand macro="strands"/>
    </xml>
    <token name="@MOTIF_FILE@"><![CDATA[
    $linked('motifs', $motifs)
    #for $each in $advanced.only
        $option('--motif', $each.motif)
    #end for
    $choice('--strands', $advanced.strands)
    ]]></token>

    <!-- The result of a search for motifs -->
    <xml name="motif_choices">
        <param name="wanted" type="select" multiple="true" optional="true" display="checkboxes" label="Outputs" help="The complete result always holds the tables, figures and report.">
            <option value="motifs" selected="true">Table of motifs</option>
            <option value="logos" selected="true">All logos in one picture</option>
            <option value="each_logo" selected="true">A logo for each motif</option>
            <option value="sites" selected="true">Table of sites</option>
            <option value="bed" selected="true">Sites in BED format</option>
            <option value="meme" selected="true">Motifs in MEME format</option>
            <option value="xml">Motifs in MEME XML, for FIMO</option>
            <option value="jaspar">Motifs in JASPAR format</option>
            <option value="transfac">Motifs in TRANSFAC format</option>
            <option value="matrices">Letter probabilities with their 95% intervals</option>
            <expand macro="common_choices"/>
        </param>
    </xml>
    <token name="@MOTIF_FORMATS@"><![CDATA[
    #for $each in ('jaspar', 'transfac')
        #if $each in $wanted_outputs.split(',')
            $option('--format', $each)
        #end if
    #end for
    ]]></token>
    <xml name="motif_outputs" token_among="output['wanted']">
        <expand macro="chosen" name="motifs" format="tsv" file="motifs.tsv" label="Motifs" among="@AMONG@"/>
        <expand macro="chosen" name="logos" format="png" file="figures/logos.png" label="Logos" among="@AMONG@"/>
        <collection name="each_logo" type="list" label="Logo of each motif (${on_string})">
            <discover_datasets pattern="(?P&lt;designation&gt;motif_\d+)_logo\.png" directory="result/figures" format="png"/>
            <filter>'each_logo' in (@AMONG@ or [])</filter>
        </collection>
        <expand macro="chosen" name="sites" format="tsv" file="sites.tsv" label="Sites" among="@AMONG@"/>
        <data name="bed" format="bed" from_work_dir="result/sites.bed" label="Sites in BED format (${on_string})">
            <filter>'bed' in (@AMONG@ or [])</filter>
            <yield/>
        </data>
        <expand macro="chosen" name="meme" format="txt" file="motifs.meme" label="Motifs in MEME format" among="@AMONG@"/>
        <expand macro="chosen" name="xml" format="memexml" file="motifs.xml" label="Motifs in MEME XML" among="@AMONG@"/>
        <expand macro="chosen" name="jaspar" format="txt" file="motifs.jaspar" label="Motifs in JASPAR format" among="@AMONG@"/>
        <expand macro="chosen" name="transfac" format="txt" file="motifs.transfac" label="Motifs in TRANSFAC format" among="@AMONG@"/>
        <expand macro="chosen" name="matrices" format="tsv" file="matrices.tsv" label="Letter probabilities" among="@AMONG@"/>
    </xml>

    <!-- For tests: the planted motif's core on either strand, and a table that leads with it. -->
    <token name="@PLANTED@">(CACCAGGTGGCA|TGCCACCTGGTG)</token>
    <xml name="planted_motif">
        <output name="motifs" ftype="tsv">
            <assert_contents>
                <has_text_matching expression="\nmotif_1\t\w*@PLANTED@\w*\t\d+\t\d+\t\S+\ttrue\t"/>
                <yield/>
            </assert_contents>
        </output>
    </xml>
</macros>

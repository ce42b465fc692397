<tool id="motifmir_cytoscape" name="Send to Cytoscape" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>running beside this Galaxy, with motifmir</description>
    <macros>
        <import>macros.xml</import>
        <import>group_macros.xml</import>
    </macros>
    <expand macro="group_topics" operation="operation_3925"/>
    <expand macro="requirements"/>
    <!-- An address in the form would let any user send requests into the server's network. -->
    <command detect_errors="exit_code"><![CDATA[
@FUNCTIONS@
if [ -z "\${MOTIFMIR_CYTOSCAPE_URL:-}" ]; then
    echo 'Error: this Galaxy is not connected to Cytoscape; download the CX2 network and import it instead.' >&2;
    exit 1;
fi &&
#call $with_links
motifmir cytoscape
    #if $result.is_of_type('zip')
        $unpacked('network', $result)
    #else
        $linked('network', $result)
    #end if
    $option('--name', $name)
    $option('--threshold', $advanced.threshold)
    $option('--groups', $advanced.groups)
    $advanced.per_group
    $choice('--style', $advanced.style)
    --url "\$MOTIFMIR_CYTOSCAPE_URL"
#end call
2> '$summary' || { cat '$summary' >&2; false; }
    ]]></command>
    <inputs>
        <param name="result" type="data" format="zip,json" label="Network" help="A complete result of Find miRNA groups or Find motifs, or a network for Cytoscape (CX2)."/>
        <expand macro="text" argument="--name" label="Its name in Cytoscape"/>
        <section name="advanced" title="What to draw" expanded="false">
            <param argument="--threshold" type="float" min="0" max="1" optional="true" label="Draw the interactions with at least this probability" help="Leave empty for the result's own threshold."/>
            <param argument="--groups" type="text" optional="true" label="Draw only these groups or motifs" help="Such as G1,G3.">
                <validator type="regex" message="Give names such as G1,G3 or motif_1.">[A-Za-z0-9_, ]{0,200}\Z</validator>
            </param>
            <param argument="--per-group" type="boolean" truevalue="--per-group" falsevalue="" checked="false" label="Make one network for each group"/>
            <expand macro="style"/>
        </section>
    </inputs>
    <outputs>
        <data name="summary" format="txt" label="Sent to Cytoscape (${on_string})"/>
    </outputs>
    <tests>
        <!-- A server whose administrator has set no address sends nothing. -->
        <test expect_failure="true" expect_exit_code="1">
            <param name="result" value="groups_chain_0.zip" ftype="zip"/>
            <assert_stderr>
                <has_text text="Error: this Galaxy is not connected to Cytoscape"/>
            </assert_stderr>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Puts a network, laid out and styled, straight into Cytoscape. It is for people who run Galaxy on
the same computer as Cytoscape 3.10 or later. Where Cytoscape is found is set by whoever runs this
Galaxy, and cannot be chosen here.

A shared Galaxy server cannot reach your desktop. There, download *Network for Cytoscape*, change
its ending to .cx2, and import it (File, Import, Network from File). The figure is the same.

**Example**

Start Cytoscape, choose the *Complete result* of *Find miRNA groups*, run this tool, and switch to
Cytoscape's window.

**Reading the result**

The output says what Cytoscape received. The network is always added as a new one, and nothing that
you had in Cytoscape is changed.
    ]]></help>
    <citations>
        <citation type="doi">10.1101/gr.1239303</citation>
        <expand macro="cite_groupmir"/>
    </citations>
</tool>

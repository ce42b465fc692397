<macros>
    <token name="@TOOL_VERSION@">0.1.0</token>
    <token name="@VERSION_SUFFIX@">0</token>
    <token name="@PROFILE@">24.2</token>

    <xml name="requirements">
        <requirements>
            <requirement type="package" version="@TOOL_VERSION@">motifmir</requirement>
        </requirements>
        <stdio>
            <regex match="(?m)^Error: (this job needs more memory.*)" source="stderr" level="fatal_oom" description="\1"/>
            <regex match="(?m)^Error: (.*)" source="stderr" level="fatal" description="\1"/>
        </stdio>
        <version_command>motifmir --version</version_command>
    </xml>

    <!--
    Everything that a user chooses reaches the shell through these functions, which quote it.
    A dataset is linked under a plain form of its name, so that messages and reports can name it;
    a command between "#call $with_links" and "#end call" is preceded by the links that it needs.
    -->
    <token name="@FUNCTIONS@"><![CDATA[
#import re
#import shlex
#set global $links = []
#def plain_name($data)
    #return re.sub(r'(__[a-z]{2}__|[^A-Za-z0-9.])+', '_', str($data.element_identifier))[:80].strip('._') or 'dataset'
#end def
#def linked($folder, $data)
    #set $path = $folder + '/' + $plain_name($data)
    #silent $links.append("mkdir '%s' && ln -s '%s' '%s' &&" % ($folder, $data, $path))
    #return "'%s'" % $path
#end def
#def unpacked($folder, $data)
    #set $path = $folder + '/' + $plain_name($data)
    #silent $links.append("python -m zipfile -e '%s' '%s' &&" % ($data, $path))
    #return "'%s/result'" % $path
#end def
#def with_links($command)
    #return ' '.join($links + [$command])
#end def
#def dataset($flag, $data)
    #return $flag + ' ' + $linked($flag[2:], $data) if $data else ''
#end def
#def option($flag, $value)
    #return $flag + ' ' + shlex.quote(str($value)) if str($value) else ''
#end def
#def choice($flag, $value)
    #for $each in str($value).split(',')
        #if $each not in ('auto', 'None')
            $option($flag, $each)
        #end if
    #end for
#end def
    ]]></token>
    <token name="@THREADS@">--threads "\${GALAXY_SLOTS:-1}"</token>
    <token name="@SAVE@">python -m zipfile -c '$saved' result</token>

    <token name="@TABLE_FORMATS@">tabular,tabular.gz,csv,txt,xlsx,excel.xls</token>
    <token name="@FASTA_FORMATS@">fasta,fasta.gz</token>

    <xml name="text" tokens="argument,label" token_help="" token_optional="true">
        <param argument="@ARGUMENT@" type="text" optional="@OPTIONAL@" label="@LABEL@" help="@HELP@">
            <sanitizer sanitize="false"/>
            <validator type="regex" message="Use one line of at most 200 characters.">[^\x00-\x1f]{0,200}\Z</validator>
            <yield/>
        </param>
    </xml>
    <xml name="species">
        <param argument="--species" type="text" optional="true" label="Species" help="For files that mix species: a miRBase prefix or a taxonomy ID, such as hsa or 9606.">
            <validator type="regex" message="Use letters and digits only.">[A-Za-z0-9 ]{0,40}\Z</validator>
        </param>
    </xml>
    <xml name="seed">
        <param argument="--seed" type="integer" min="0" value="1" label="Random seed" help="The same seed gives the same result."/>
    </xml>
    <xml name="above_zero">
        <validator type="in_range" min="0" exclude_min="true" message="This must be above 0."/>
    </xml>
    <xml name="saved_groups">
        <param name="result" type="data" format="zip" label="Complete result of a search for miRNA groups" help="The output 'Complete result' of Find miRNA groups, or of Merge chains."/>
    </xml>

    <!-- Sampling -->
    <xml name="iterations" token_optional="true" token_value="" token_help="Leave empty to run until the chains agree.">
        <param argument="--iterations" type="integer" min="1" max="10000000" value="@VALUE@" optional="@OPTIONAL@" label="Sweeps of each chain, burn-in included" help="@HELP@"/>
    </xml>
    <xml name="fixed_iterations">
        <expand macro="iterations" optional="false" value="2000" help="Give all the jobs the same number."/>
    </xml>
    <xml name="all_chains">
        <param argument="--chains" type="integer" min="1" max="256" value="4" label="Independent chains"/>
        <expand macro="iterations"/>
    </xml>
    <xml name="burn_in">
        <param argument="--burn-in" type="integer" min="0" optional="true" label="Sweeps discarded at the start of each chain"/>
    </xml>
    <xml name="sampling">
        <section name="sampling" title="Sampling" expanded="false">
            <conditional name="split">
                <param name="mode" type="select" label="This job runs" help="Single chains run side by side as separate jobs, and Merge chains joins them.">
                    <option value="all" selected="true">All the chains</option>
                    <option value="planned">One chain for each item from Plan chains</option>
                    <option value="numbered">One chain, by its number</option>
                </param>
                <when value="all">
                    <expand macro="all_chains"/>
                </when>
                <when value="planned">
                    <param name="chain" type="data" format="txt" label="Chain" help="Choose the whole collection from Plan chains, to get one job for each."/>
                    <expand macro="fixed_iterations"/>
                </when>
                <when value="numbered">
                    <param argument="--chain-index" type="integer" min="0" value="0" label="Number of the chain, counted from 0"/>
                    <expand macro="fixed_iterations"/>
                </when>
            </conditional>
            <expand macro="burn_in"/>
            <expand macro="seed"/>
            <yield/>
        </section>
    </xml>
    <token name="@SAMPLING@"><![CDATA[
    #if $sampling.split.mode == 'all'
        $option('--chains', $sampling.split.chains)
    #elif $sampling.split.mode == 'planned'
        --chain-index "\$(head -c 10 '$sampling.split.chain')"
    #else
        $option('--chain-index', $sampling.split.chain_index)
    #end if
    $option('--iterations', $sampling.split.iterations)
    $option('--burn-in', $sampling.burn_in)
    $option('--seed', $sampling.seed)
    @THREADS@
    ]]></token>

    <!-- Figures -->
    <xml name="figure_options">
        <param argument="--palette" type="select" label="Colours">
            <option value="blue-red" selected="true">Safe for colour-blind readers</option>
            <option value="red-green">Customary red and green</option>
        </param>
        <param argument="--figure-format" type="select" multiple="true" optional="true" display="checkboxes" label="Also draw every figure as" help="These files are in the complete result.">
            <option value="svg">SVG</option>
            <option value="pdf">PDF</option>
        </param>
    </xml>
    <token name="@FIGURES@">$choice('--palette', $output.palette) $choice('--figure-format', $output.figure_format)</token>

    <!-- Outputs. Galaxy takes the column names of a "tsv" dataset from its header. -->
    <xml name="chosen" tokens="name,format,file,label,among">
        <data name="@NAME@" format="@FORMAT@" from_work_dir="result/@FILE@" label="@LABEL@ (${on_string})">
            <filter>'@NAME@' in (@AMONG@ or [])</filter>
            <yield/>
        </data>
    </xml>
    <xml name="common_choices">
        <option value="report" selected="true">Report (a web page)</option>
        <option value="figures">Every figure of the report</option>
        <option value="trace">Trace of the chains</option>
        <option value="record">Record of inputs and settings (JSON)</option>
    </xml>
    <xml name="common_outputs" token_among="output['wanted']">
        <expand macro="chosen" name="trace" format="tsv" file="trace.tsv" label="Trace" among="@AMONG@"/>
        <expand macro="chosen" name="record" format="json" file="run.json" label="Run record" among="@AMONG@"/>
        <collection name="figures" type="list" label="Figures (${on_string})">
            <discover_datasets pattern="(?P&lt;designation&gt;.+)\.png" directory="result/figures" format="png"/>
            <filter>'figures' in (@AMONG@ or [])</filter>
        </collection>
        <expand macro="chosen" name="report" format="html" file="report.html" label="Report" among="@AMONG@"/>
        <data name="saved" format="zip" label="Complete result (${on_string})"/>
    </xml>

    <token name="@REPORT_HELP@"><![CDATA[
**Report**
  The finding in plain words, whether to trust it, every figure, and a methods paragraph. If Galaxy
  shows it as source text, download it and open it in your browser.

**Complete result**
  Every file of the run in one zip archive, to keep or to give to the other motifmir tools.
    ]]></token>

    <xml name="cite_groupmir">
        <citation type="bibtex">@inproceedings{le2011inferring,
  author = {Le, Hai-Son and Bar-Joseph, Ziv},
  title = {Inferring Interaction Networks using the IBP applied to microRNA Target Prediction},
  booktitle = {Advances in Neural Information Processing Systems 24},
  year = {2011}
}</citation>
    </xml>
    <xml name="cite_gibbs">
        <citation type="doi">10.1126/science.8211139</citation>
        <citation type="doi">10.1080/01621459.1994.10476829</citation>
    </xml>
    <xml name="cite_seeds">
        <citation type="doi">10.1016/j.cell.2009.01.002</citation>
    </xml>
</macros>

name: agentready
description: Score how well AI agents can read, trust and buy from a site, and fail the job when it gets worse.
branding:
  icon: check-circle
  color: green

inputs:
  url:
    description: The site's address.
    required: true
  command:
    description: "`scan` reads a sample of pages. `audit` reads every product."
    default: scan
  min-score:
    description: Fail when the score is lower, or when there is none.
    default: ""
  baseline:
    description: An earlier run's JSON report. Fail when the site has got worse since.
    default: ""
  sector:
    description: store, hotel or service, for a scan. By default the site's own.
    default: ""
  headers:
    description: "Headers for the site's own origin, one `Name: value` on each line. Pass them from a secret."
    default: ""
  basic-auth:
    description: "`user:password` for a staging site. Pass it from a secret."
    default: ""
  arguments:
    description: Further flags, one on each line, such as `--max-pages=500` or `--model=model.json`.
    default: ""
  output-folder:
    description: Where the reports go.
    default: agentready-report
  binary:
    description: An agentready command that is installed already. By default it is built from the action's source.
    default: ""

outputs:
  score:
    description: The score from 0 to 100, or nothing when there is none.
    value: ${{ steps.run.outputs.score }}
  json:
    description: The JSON report, which can be the next baseline.
    value: ${{ steps.run.outputs.json }}
  sarif:
    description: The SARIF file, for github/codeql-action/upload-sarif.
    value: ${{ steps.run.outputs.sarif }}
  html:
    description: The HTML report.
    value: ${{ steps.run.outputs.html }}

runs:
  using: composite
  steps:
    - id: run
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/run.sh"'
      env:
        INPUT_URL: ${{ inputs.url }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_MIN_SCORE: ${{ inputs.min-score }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_SECTOR: ${{ inputs.sector }}
        INPUT_HEADERS: ${{ inputs.headers }}
        INPUT_BASIC_AUTH: ${{ inputs.basic-auth }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        INPUT_OUTPUT_FOLDER: ${{ inputs.output-folder }}
        INPUT_BINARY: ${{ inputs.binary }}

name: pi
description: Runs one prompt with the pi coding agent, within limits, and checks the result.

inputs:
  prompt:
    description: What to do.
    required: true
  model:
    description: provider/id, or part of a name. By default, the usual model of the provider whose key is set.
  max-turns:
    description: The most requests to the model.
  max-cost:
    description: US dollars after which no request starts.
  timeout:
    description: The longest run, such as 90s or 10m.
    default: 30m
  verify:
    description: Commands that must pass on the final files, one on each line.
  verify-attempts:
    description: How many times to verify.
  output-schema:
    description: The path of a JSON Schema that the answer must fit.
  sandbox:
    description: read-only or workspace.
  allow-host:
    description: Hosts that the sandbox may reach, one on each line.
  args:
    description: Further arguments for pi, one on each line.
  working-directory:
    description: The folder to work in.
    default: .
  program:
    description: An installed pi. By default, pi is built from this action's own checkout.

outputs:
  outcome:
    description: done, error, limit, check_failed, aborted or not_started.
    value: ${{ steps.pi.outputs.outcome }}
  reason:
    description: Which limit or check ended the run.
    value: ${{ steps.pi.outputs.reason }}
  answer:
    description: The final answer. With output-schema, the checked JSON value or nothing.
    value: ${{ steps.pi.outputs.answer }}
  cost:
    description: US dollars, or nothing when the model's price is unknown.
    value: ${{ steps.pi.outputs.cost }}
  files-changed:
    description: A JSON list of paths.
    value: ${{ steps.pi.outputs.files-changed }}
  events-file:
    description: The path of the run's events, for pi inspect or an artifact.
    value: ${{ steps.pi.outputs.events-file }}

runs:
  using: composite
  steps:
    - id: pi
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PI_ACTION_INPUTS: ${{ toJSON(inputs) }}
      run: exec node "$GITHUB_ACTION_PATH/run.mjs"

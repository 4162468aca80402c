name: Autograding Tests
on: [push, workflow_dispatch, repository_dispatch]
permissions:
  contents: read
jobs:
  run-autograding-tests:
    if: github.actor != 'github-classroom[bot]'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Set up
        run: sudo env "PATH=$PATH" bash .github/checker/setup.sh
      - name: Feedback
        run: bash .github/checker/feedback.sh

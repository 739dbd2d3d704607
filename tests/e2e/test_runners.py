"""The page's runners keep the same rules as the command line's."""

import json

import pytest

from mazetrace.runners.contract import encoded, read_run

from contract_cases import (
    CASES,
    ESCAPES,
    IDS,
    assert_as_expected,
    assert_repeatable,
    escapes,
    program_of,
)

RUN = """async ([language, program]) => {
    const sandboxes = await import(
        `./static/js/${language === "python" ? "runners/python-sandbox" : "cpp/sandbox"}.js`);
    window[language] ??= new (sandboxes.PythonSandbox ?? sandboxes.CppSandbox)();
    return window[language].run(program, () => {});
}"""


def close_sandbox(app, language):
    app.page.evaluate("(it) => { window[it]?.close(); delete window[it]; }", language)


@pytest.mark.parametrize("case", CASES, ids=IDS)
@pytest.mark.parametrize(("language", "main"), [("python", "main.py"), ("cpp", "main.cpp")])
def test_every_runner_keeps_the_same_rules(code_tab, language, main, case):
    program = program_of(main, case)
    messages = code_tab.page.evaluate(RUN, [language, json.loads(encoded(program))])
    assert_as_expected(read_run(program, messages), case)


@pytest.mark.parametrize(("language", "main"), [("python", "main.py"), ("cpp", "main.cpp")])
def test_chance_and_the_clock_are_the_same_in_every_worker(code_tab, language, main):
    def run(case):
        program = program_of(main, case)
        close_sandbox(code_tab, language)
        messages = code_tab.page.evaluate(RUN, [language, json.loads(encoded(program))])
        return read_run(program, messages)

    assert_repeatable(run)


@pytest.mark.parametrize("way", ESCAPES)
@pytest.mark.parametrize(("language", "main"), [("python", "escape.py"), ("cpp", "escape.cpp")])
def test_no_program_leaves_its_sandbox(code_tab, language, main, way, tmp_path):
    def run(program):
        return read_run(
            program, code_tab.page.evaluate(RUN, [language, json.loads(encoded(program))])
        )

    if way == ESCAPES[0]:  # a sandbox serves one program
        close_sandbox(code_tab, language)
    assert not escapes(run, main, way, tmp_path)

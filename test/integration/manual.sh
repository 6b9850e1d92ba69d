#!/usr/bin/env bash
# The code that the README, the pages of docs/ and the headers' opening comments show.
source "$(dirname "$0")/common.sh"

"$PYTHON" "$here/snippets.py" "$root"/README.md "$root"/docs/*.md "$root"/dist/*.hpp

fragments()
{
    compile -Wno-shadow -Wno-unused -fsyntax-only fragments.cpp
}

recipes()
{
    "$PYTHON" "$here/snippets.py" "$root"/README.md "$root"/docs/recipes.md
    compile -Wno-shadow -Wno-unused -c fragments.cpp "$here"/programs/{,ranking_,pipeline_}recipes.cpp
    run fragments.o {,ranking_,pipeline_}recipes.o "$GLAD_LIBRARY"
}

whole_files()
{
    local file
    for file in whole_*.cpp; do
        if grep -q '^int main' "$file"; then
            compile "$file" -lepoxy -lglfw -o program
            xvfb-run --auto-servernum ./program
        else
            compile_with_qt -fsyntax-only "$file"
        fi
    done
}

"$1"

// What a program waits for while glu's shaders compile for the first time. Drivers cache programs in memory as well as
// on disk, so each row runs in a process of its own.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace bench
{
struct ColdRow
{
    std::string name;
    std::function<void(const std::string& name)> measure; // prints its lines; throws on a failure or a wrong result
    bool has_disk_cache = false;
};

/// With `quick`, each kind of row once at a tiny size. The targets are for an H100.
std::vector<ColdRow> all_cold_rows(bool quick);

/// Prints the table, by running `command` and a row's name for each row. Returns the number that failed.
size_t print_cold_table(const std::vector<ColdRow>& rows, const std::string& command);

/// Measures one row. The process must not have made a context yet.
void print_cold_row(const ColdRow& row);
} // namespace bench

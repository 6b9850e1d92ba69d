// Declares glu's classes, for a header that only holds or passes them. The classes are in an inline namespace, so your
// own forward declarations would not match them.
//
// That namespace is named for the GL loader that has been included so far. So include this after your loader in every
// file, or before it in every file; or define GLU_COMPUTE_LOADER as any identifier for the whole project.

#pragma once

#include "detail/base/abi.hpp"

GLU_COMPUTE_BEGIN

class BlellochScan;
class Compact;
class Copy;
class CountIf;
class Histogram;
class RadixSort;
class Reduce;
class ReduceByKey;
class Search;
class TopK;

class Location;
class Mapping;
class Operator;
class Predicate;
class Segments;
class ShaderStorageBuffer;
class View;

struct Config;
struct Error;
struct SortOptions;
struct TextureRegion;

GLU_COMPUTE_END

// All of glu: Reduce, BlellochScan, RadixSort, CountIf, Compact, ReduceByKey, Copy, Histogram, TopK and Search.
//
//     glu::Compact visible(glu::DataType_Float, glu::Predicate("x > 0.0"));
//     glu::RadixSort sort(glu::DataType_Float);
//     visible(glu::View(values, count), glu::View(keys, count), glu::Location(result));
//     sort(glu::View(keys, count).counted_by(glu::Location(result)), {glu::Order::Descending});

#pragma once

#include "BlellochScan.hpp"
#include "Compact.hpp"
#include "Copy.hpp"
#include "CountIf.hpp"
#include "Histogram.hpp"
#include "RadixSort.hpp"
#include "Reduce.hpp"
#include "ReduceByKey.hpp"
#include "Search.hpp"
#include "TopK.hpp"

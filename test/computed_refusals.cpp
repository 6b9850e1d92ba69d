// Computed inputs that are refused. The operands check that they are untouched.
#include "harness/checks.hpp"

namespace test
{
namespace
{
struct Refusing
{
    const Operand first{"first", DataType_Uint, dense, 16};
    const Operand second{"second", DataType_Uint, dense, 16};
    const Operand third{"third", DataType_Uint, dense, 16};
    const View in = first.view();
    const View out = second.view();
    const Location result = third.location();

    const Mapping same{DataType_Uint, DataType_Uint, "x"};
    const Predicate any{"true"};

    Reduce sum{DataType_Uint, ReduceOperator_Sum, config()};
    BlellochScan scan{DataType_Uint, ReduceOperator_Sum, ScanKind::Exclusive, config()};
    RadixSort sort{DataType_Uint, DataType_Uint, config()};
    Compact compact{DataType_Uint, any, config()};
    ReduceByKey by_key{DataType_Uint, DataType_Uint, ReduceOperator_Sum, config()};
    Copy copy{DataType_Uint, config()};

    void refuse(ErrorCode code, const std::vector<std::string>& words, const View& view)
    {
        check_refused(code, words, [&] { return sum(view, result); });
    }
};
} // namespace

SHORT_TEST("refusal: a write to a computed view")
{
    Refusing r;
    const auto refuse = [](const std::string& name, const std::function<bool()>& call)
    { check_refused(ErrorCode::BadArgument, {name + " is written"}, call); };
    for (const View& out : {View::counting(16), r.out.through(View::counting(16)), r.out.packed(Packing::U16),
                            r.out.mapped(r.same), r.out.where(r.any)})
    {
        refuse("keys", [&] { return r.sort(out); });
        refuse("values", [&] { return r.sort(r.in, out); });
        refuse("out", [&] { return r.sort.indices(r.in, out); });
        refuse("out", [&] { return r.sum(r.in, out, Segments::of_size(4)); });
        refuse("out", [&] { return r.scan(r.in, out); });
        refuse("out", [&] { return r.compact(r.in, out, r.result); });
        refuse("out_keys", [&] { return r.by_key.unique(r.in, out, r.result); });
        refuse("out", [&] { return r.copy(r.in, out); });
    }
}

SHORT_TEST("refusal: where() on a call that cannot take it")
{
    Refusing r;
    const View some = r.in.where(r.any);
    const auto refuse = [](const std::string& name, const std::function<bool()>& call) {
        check_refused(ErrorCode::BadArgument, {name + " has a filter", "where()"}, call);
    };
    refuse("in", [&] { return r.scan(some, r.out); });
    refuse("in", [&] { return r.copy(some, r.out); });
    refuse("in", [&] { return r.copy.gather(some, r.in, r.out); });
    refuse("indices", [&] { return r.copy.gather(r.in, some, r.out); });
    refuse("keys", [&] { return r.sort.indices(some, r.out); });
    refuse("keys", [&] { return r.by_key.count_runs(some, r.result); });
    refuse("values", [&] { return r.by_key(r.in, some, r.out, r.out, r.result); });
    refuse("offsets", [&] { return r.sum(r.in, r.out, Segments::from_offsets(some)); });
}

SHORT_TEST("refusal: a second mapping or filter, or one of the wrong type")
{
    Refusing r;
    const auto refuse = [&](const std::vector<std::string>& words, const View& view)
    { r.refuse(ErrorCode::BadArgument, words, view); };
    refuse({"second mapping"}, r.in.mapped(r.same).where(r.any).mapped(r.same));
    refuse({"second filter"}, r.in.where(r.any).mapped(r.same).where(r.any));
    refuse({"gives DataType_Int", "DataType_Uint is needed"}, r.in.mapped(Mapping(DataType_Uint, DataType_Int, "1")));
    refuse({"31", "DataType"}, r.in.mapped(Mapping(static_cast<DataType>(31), DataType_Uint, "1u")));
    refuse({"counting", "DataType_Float"}, View::counting(4).mapped(Mapping(DataType_Float, DataType_Uint, "1u")));
    refuse({"lies in no buffer"}, View::counting(4).at(4));
    check_refused(ErrorCode::BadArgument, {"DataType_Uint", "12 bytes"},
                  [&] { return Copy(size_t{12}, config())(r.in.mapped(r.same), r.out); });
}

SHORT_TEST("refusal: packed views")
{
    Refusing r;
    r.refuse(ErrorCode::Misaligned, {"offset", "3 bytes", "multiple of 2"}, r.in.at(3).packed(Packing::U16));
    r.refuse(ErrorCode::BadLayout, {"stride", "0 bytes", "takes 1"}, r.in.strided(0).packed(Packing::U8));
    r.refuse(ErrorCode::BadArgument, {"gives floats", "DataType_Uint"}, r.in.packed(Packing::UNorm8));
    r.refuse(ErrorCode::BadArgument, {"9 is not a Packing"}, r.in.packed(static_cast<Packing>(9)));
    check_refused(ErrorCode::BadArgument, {"need a DataType"},
                  [&] { return Copy(size_t{4}, config())(r.in.packed(Packing::U8), r.out); });

    const ShaderStorageBuffer seven(7);
    r.refuse(ErrorCode::OutOfBounds, {"last word", "byte 8", "7 bytes"}, View(seven.handle(), 5).packed(Packing::U8));
    r.refuse(ErrorCode::OutOfBounds, {"byte 8", "7 bytes"}, View(seven.handle(), 4).packed(Packing::U16));

    const View last_byte = View(r.second.buffer(), 1).at(63).packed(Packing::U8);
    check_refused(ErrorCode::Overlap, {"overlap"},
                  [&] { return r.compact.indices(last_byte, View(r.second.buffer(), 1).at(60), r.result); });
}

TEST("refusal: a compile error names the view's mapping or filter")
{
    Refusing r;
    // As in programs.cpp, what follows the number tells the compiler's log from the listing.
    const std::string after = driver().is_software ? "(" : " ";
    r.refuse(ErrorCode::BadShader, {"mapping's expression on in:1" + after, "banana"},
             r.in.mapped(Mapping(DataType_Uint, DataType_Uint, "banana")).where(r.any));
    r.refuse(ErrorCode::BadShader, {"where predicate's preamble on in:2" + after},
             r.in.mapped(r.same).where(Predicate("true", "\nuint one = two;")));

    const View bad_keys = r.in.mapped(Mapping(DataType_Uint, DataType_Uint, "banana"));
    check_refused(ErrorCode::BadShader, {"mapping's expression on keys:1" + after},
                  [&] { return r.by_key.count_runs(bad_keys, r.result); });
    check_refused(ErrorCode::BadShader, {"predicate's expression:1" + after},
                  [&] { return CountIf(DataType_Uint, Predicate("banana"), config())(r.in.where(r.any), r.result); });
}
} // namespace test

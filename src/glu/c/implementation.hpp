// The functions of glu_c.h, in its order.

#pragma once

#include "gl.hpp"

#include "Entry.hpp"

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this.
GLU_COMPUTE_BEGIN
namespace detail::c_layer
{
// With C's linkage, these are the functions that the header declares outside any namespace.
extern "C"
{

GLU_C_API glu_error GLU_C_CALL glu_last_error()
{
    return last_error.code;
}

GLU_C_API const char* GLU_C_CALL glu_last_error_message()
{
    return last_error.message.data();
}

GLU_C_API bool GLU_C_CALL glu_load_gl(glu_get_proc_address get_proc_address)
{
    Entry c(__func__);
    c.require("get_proc_address", get_proc_address);
    return c.attempt(
        [&]
        {
            GlFunctions found;
            const char* const missing = found.load(get_proc_address);
            if (missing)
                c.refuse(GLU_ERROR_NO_CONTEXT, "get_proc_address does not find %s, which desktop OpenGL 4.3 has",
                         missing);
            else
                gl = found;
            return !missing;
        });
}

GLU_C_API glu_mapping* GLU_C_CALL glu_mapping_create(glu_type from, glu_type to, const char* expression,
                                                     const char* preamble)
{
    Entry c(__func__);
    return c.create<glu_mapping>(
        [&] { return Mapping(c.type(from), c.type(to), c.text("the expression", expression), c.preamble(preamble)); });
}

GLU_C_API glu_predicate* GLU_C_CALL glu_predicate_create(const char* expression, const char* preamble)
{
    Entry c(__func__);
    return c.create<glu_predicate>([&] { return c.predicate(expression, preamble); });
}

GLU_C_API void GLU_C_CALL glu_mapping_destroy(glu_mapping* mapping)
{
    delete mapping;
}

GLU_C_API void GLU_C_CALL glu_predicate_destroy(glu_predicate* predicate)
{
    delete predicate;
}

GLU_C_API void GLU_C_CALL glu_destroy(glu_functor* functor)
{
    delete functor;
}

GLU_C_API bool GLU_C_CALL glu_set_floats(glu_functor* functor, const char* name, const float* values, size_t count)
{
    return Entry(__func__, functor).set(name, values, count);
}

GLU_C_API bool GLU_C_CALL glu_set_doubles(glu_functor* functor, const char* name, const double* values, size_t count)
{
    return Entry(__func__, functor).set(name, values, count);
}

GLU_C_API bool GLU_C_CALL glu_set_ints(glu_functor* functor, const char* name, const int32_t* values, size_t count)
{
    return Entry(__func__, functor).set(name, values, count);
}

GLU_C_API bool GLU_C_CALL glu_set_uints(glu_functor* functor, const char* name, const uint32_t* values, size_t count)
{
    return Entry(__func__, functor).set(name, values, count);
}

GLU_C_API bool GLU_C_CALL glu_set(glu_functor* functor, const char* name, const void* data, size_t bytes)
{
    return Entry(__func__, functor).set(name, static_cast<const char*>(data), bytes);
}

GLU_C_API bool GLU_C_CALL glu_reserve(glu_functor* functor, size_t max_count)
{
    return Entry(__func__, functor).needing_gl().visit([&](auto& any) { return any.reserve(max_count); });
}

GLU_C_API size_t GLU_C_CALL glu_scratch_bytes(glu_functor* functor)
{
    return Entry(__func__, functor).visit([](Functor& any) { return any.scratch_bytes(); });
}

GLU_C_API bool GLU_C_CALL glu_is_tuned(glu_functor* functor)
{
    return Entry(__func__, functor).needing_gl().visit([](Functor& any) { return any.path() == Path::Tuned; });
}

GLU_C_API bool GLU_C_CALL glu_release(glu_functor* functor)
{
    return Entry(__func__, functor)
        .visit(
            [](Functor& any)
            {
                any.release();
                return true;
            });
}

GLU_C_API bool GLU_C_CALL glu_release_pooled_programs()
{
    return Entry(__func__).attempt(
        []
        {
            release_pooled_programs();
            return true;
        });
}

GLU_C_API bool GLU_C_CALL glu_rehearse(void(GLU_C_CALL* calls)(void* user_data), void* user_data)
{
    Entry c(__func__);
    c.require("calls", calls);
    return c.attempt([&] { return rehearse([&] { calls(user_data); }); });
}

GLU_C_API glu_readiness GLU_C_CALL glu_rehearse_async(void(GLU_C_CALL* calls)(void* user_data), void* user_data)
{
    Entry c(__func__);
    c.require("calls", calls);
    return c.attempt([&] { return to_c(rehearse_async([&] { calls(user_data); })); });
}

GLU_C_API glu_functor* GLU_C_CALL glu_reduce_create(glu_type type, const glu_operator* op, const glu_config* config)
{
    Entry c(__func__, config);
    return c.create_functor([&] { return Reduce(c.type(type), c.op(op), c.config(config)); });
}

GLU_C_API bool GLU_C_CALL glu_reduce(glu_functor* reduce, const glu_view* in, const glu_location* out)
{
    Entry c(__func__, reduce);
    return c.call<Reduce>(&Reduce::operator(), c.view("in", in), c.location("out", out));
}

GLU_C_API bool GLU_C_CALL glu_reduce_segments(glu_functor* reduce, const glu_view* in, const glu_view* out,
                                              const glu_segments* segments)
{
    Entry c(__func__, reduce);
    return c.call<Reduce>(&Reduce::operator(), c.view("in", in), c.view("out", out), c.segments(segments));
}

GLU_C_API glu_functor* GLU_C_CALL glu_scan_create(glu_type type, const glu_operator* op, glu_scan_kind kind,
                                                  const glu_config* config)
{
    Entry c(__func__, config);
    return c.create_functor([&] { return BlellochScan(c.type(type), c.op(op), c.kind(kind), c.config(config)); });
}

GLU_C_API bool GLU_C_CALL glu_scan(glu_functor* scan, const glu_view* in, const glu_view* out,
                                   const glu_location* total)
{
    Entry c(__func__, scan);
    if (total)
        return c.call<BlellochScan>(&BlellochScan::operator(), c.view("in", in), c.view("out", out),
                                    c.location("total", total));
    return c.call<BlellochScan>(&BlellochScan::operator(), c.view("in", in), c.view("out", out));
}

GLU_C_API bool GLU_C_CALL glu_scan_segments(glu_functor* scan, const glu_view* in, const glu_view* out,
                                            const glu_segments* segments)
{
    Entry c(__func__, scan);
    return c.call<BlellochScan>(&BlellochScan::operator(), c.view("in", in), c.view("out", out), c.segments(segments));
}

GLU_C_API glu_functor* GLU_C_CALL glu_sort_create(glu_type key, glu_type value, const glu_config* config)
{
    Entry c(__func__, config);
    return c.create_functor([&] { return RadixSort(c.type(key), c.type(value), c.config(config)); });
}

GLU_C_API bool GLU_C_CALL glu_sort(glu_functor* sort, const glu_view* keys, const glu_view* values,
                                   const glu_sort_options* options)
{
    Entry c(__func__, sort);
    if (values)
        return c.call<RadixSort>(&RadixSort::operator(), c.view("keys", keys), c.view("values", values),
                                 c.options(options));
    return c.call<RadixSort>(&RadixSort::operator(), c.view("keys", keys), c.options(options));
}

GLU_C_API bool GLU_C_CALL glu_sort_segments(glu_functor* sort, const glu_view* keys, const glu_view* values,
                                            const glu_segments* segments, const glu_sort_options* options)
{
    Entry c(__func__, sort);
    if (values)
        return c.call<RadixSort>(&RadixSort::operator(), c.view("keys", keys), c.view("values", values),
                                 c.segments(segments), c.options(options));
    return c.call<RadixSort>(&RadixSort::operator(), c.view("keys", keys), c.segments(segments), c.options(options));
}

GLU_C_API bool GLU_C_CALL glu_sort_indices(glu_functor* sort, const glu_view* keys, const glu_view* out,
                                           const glu_sort_options* options)
{
    Entry c(__func__, sort);
    return c.call<RadixSort>(&RadixSort::indices, c.view("keys", keys), c.view("out", out), c.options(options));
}

GLU_C_API bool GLU_C_CALL glu_sort_indices_filtered(glu_functor* sort, const glu_view* keys, const glu_view* out,
                                                    const glu_location* count, const glu_sort_options* options)
{
    Entry c(__func__, sort);
    return c.call<RadixSort>(&RadixSort::indices, c.view("keys", keys), c.view("out", out), c.location("count", count),
                             c.options(options));
}

GLU_C_API bool GLU_C_CALL glu_sort_indices_segments(glu_functor* sort, const glu_view* keys, const glu_view* out,
                                                    const glu_segments* segments, const glu_sort_options* options)
{
    Entry c(__func__, sort);
    return c.call<RadixSort>(&RadixSort::indices, c.view("keys", keys), c.view("out", out), c.segments(segments),
                             c.options(options));
}

GLU_C_API glu_functor* GLU_C_CALL glu_count_if_create(glu_type type, const char* predicate, const char* preamble,
                                                      const glu_config* config)
{
    Entry c(__func__, config);
    return c.create_functor([&] { return CountIf(c.type(type), c.predicate(predicate, preamble), c.config(config)); });
}

GLU_C_API bool GLU_C_CALL glu_count_if(glu_functor* count_if, const glu_view* in, const glu_location* count)
{
    Entry c(__func__, count_if);
    return c.call<CountIf>(&CountIf::operator(), c.view("in", in), c.location("count", count));
}

GLU_C_API bool GLU_C_CALL glu_count_if_segments(glu_functor* count_if, const glu_view* in, const glu_view* counts,
                                                const glu_segments* segments)
{
    Entry c(__func__, count_if);
    return c.call<CountIf>(&CountIf::operator(), c.view("in", in), c.view("counts", counts), c.segments(segments));
}

GLU_C_API glu_functor* GLU_C_CALL glu_compact_create(glu_type type, const char* predicate, const char* preamble,
                                                     const glu_config* config)
{
    Entry c(__func__, config);
    return c.create_functor([&] { return Compact(c.type(type), c.predicate(predicate, preamble), c.config(config)); });
}

GLU_C_API bool GLU_C_CALL glu_compact(glu_functor* compact, const glu_view* in, const glu_view* out,
                                      const glu_location* count)
{
    Entry c(__func__, compact);
    return c.call<Compact>(&Compact::operator(), c.view("in", in), c.view("out", out), c.location("count", count));
}

GLU_C_API bool GLU_C_CALL glu_compact_indices(glu_functor* compact, const glu_view* in, const glu_view* out,
                                              const glu_location* count)
{
    Entry c(__func__, compact);
    return c.call<Compact>(&Compact::indices, c.view("in", in), c.view("out", out), c.location("count", count));
}

GLU_C_API bool GLU_C_CALL glu_compact_partition(glu_functor* compact, const glu_view* in, const glu_view* out,
                                                const glu_location* count)
{
    Entry c(__func__, compact);
    return c.call<Compact>(&Compact::partition, c.view("in", in), c.view("out", out), c.location("count", count));
}

GLU_C_API bool GLU_C_CALL glu_compact_records(glu_functor* compact, const glu_view* keys, const glu_view* in,
                                              const glu_view* out, size_t record_bytes, const glu_location* count)
{
    Entry c(__func__, compact);
    return c.call<Compact>(&Compact::records, c.view("keys", keys), c.view("in", in), c.view("out", out), record_bytes,
                           c.location("count", count));
}

GLU_C_API glu_functor* GLU_C_CALL glu_copy_create(glu_type type, const glu_config* config)
{
    Entry c(__func__, config);
    return c.create_functor([&] { return Copy(c.type(type), c.config(config)); });
}

GLU_C_API glu_functor* GLU_C_CALL glu_copy_create_for_records(size_t element_bytes, const glu_config* config)
{
    Entry c(__func__, config);
    return c.create_functor([&] { return Copy(element_bytes, c.config(config)); });
}

GLU_C_API bool GLU_C_CALL glu_copy(glu_functor* copy, const glu_view* in, const glu_view* out)
{
    Entry c(__func__, copy);
    return c.call<Copy>(&Copy::operator(), c.view("in", in), c.view("out", out));
}

GLU_C_API bool GLU_C_CALL glu_copy_gather(glu_functor* copy, const glu_view* in, const glu_view* indices,
                                          const glu_view* out)
{
    Entry c(__func__, copy);
    return c.call<Copy>(&Copy::gather, c.view("in", in), c.view("indices", indices), c.view("out", out));
}

GLU_C_API bool GLU_C_CALL glu_copy_scatter(glu_functor* copy, const glu_view* in, const glu_view* indices,
                                           const glu_view* out)
{
    Entry c(__func__, copy);
    return c.call<Copy>(&Copy::scatter, c.view("in", in), c.view("indices", indices), c.view("out", out));
}

GLU_C_API bool GLU_C_CALL glu_copy_append(glu_functor* copy, const glu_view* in, const glu_view* out,
                                          const glu_location* count)
{
    Entry c(__func__, copy);
    return c.call<Copy>(&Copy::append, c.view("in", in), c.view("out", out), c.location("count", count));
}

GLU_C_API glu_functor* GLU_C_CALL glu_reduce_by_key_create(glu_type key, glu_type value, const glu_operator* op,
                                                           const glu_config* config)
{
    Entry c(__func__, config);
    return c.create_functor([&] { return ReduceByKey(c.type(key), c.type(value), c.op(op), c.config(config)); });
}

GLU_C_API bool GLU_C_CALL glu_reduce_by_key(glu_functor* reduce_by_key, const glu_view* keys, const glu_view* values,
                                            const glu_view* out_keys, const glu_view* out_values,
                                            const glu_location* count)
{
    Entry c(__func__, reduce_by_key);
    return c.call<ReduceByKey>(&ReduceByKey::operator(), c.view("keys", keys), c.view("values", values),
                               c.view("out_keys", out_keys), c.view("out_values", out_values),
                               c.location("count", count));
}

GLU_C_API bool GLU_C_CALL glu_reduce_by_key_unique(glu_functor* reduce_by_key, const glu_view* keys,
                                                   const glu_view* out_keys, const glu_location* count)
{
    Entry c(__func__, reduce_by_key);
    return c.call<ReduceByKey>(&ReduceByKey::unique, c.view("keys", keys), c.view("out_keys", out_keys),
                               c.location("count", count));
}

GLU_C_API bool GLU_C_CALL glu_reduce_by_key_count_runs(glu_functor* reduce_by_key, const glu_view* keys,
                                                       const glu_location* count)
{
    Entry c(__func__, reduce_by_key);
    return c.call<ReduceByKey>(&ReduceByKey::count_runs, c.view("keys", keys), c.location("count", count));
}

GLU_C_API glu_functor* GLU_C_CALL glu_histogram_create(glu_type type, const glu_config* config)
{
    Entry c(__func__, config);
    return c.create_functor([&] { return Histogram(c.type(type), c.config(config)); });
}

GLU_C_API bool GLU_C_CALL glu_histogram(glu_functor* histogram, const glu_view* in, const glu_view* counts)
{
    Entry c(__func__, histogram);
    return c.call<Histogram>(&Histogram::operator(), c.view("in", in), c.view("counts", counts));
}

GLU_C_API bool GLU_C_CALL glu_histogram_range(glu_functor* histogram, const glu_view* in, const glu_view* counts,
                                              double low, double high)
{
    Entry c(__func__, histogram);
    return c.call<Histogram>(&Histogram::operator(), c.view("in", in), c.view("counts", counts), low, high);
}

GLU_C_API glu_functor* GLU_C_CALL glu_top_k_create(glu_type key, const glu_config* config)
{
    Entry c(__func__, config);
    return c.create_functor([&] { return TopK(c.type(key), c.config(config)); });
}

GLU_C_API bool GLU_C_CALL glu_top_k_indices(glu_functor* top_k, const glu_view* keys, const glu_view* out,
                                            glu_order order)
{
    Entry c(__func__, top_k);
    return c.call<TopK>(&TopK::indices, c.view("keys", keys), c.view("out", out), c.order(order));
}

GLU_C_API bool GLU_C_CALL glu_top_k_indices_segments(glu_functor* top_k, const glu_view* keys, const glu_view* out,
                                                     const glu_segments* segments, glu_order order)
{
    Entry c(__func__, top_k);
    return c.call<TopK>(&TopK::indices, c.view("keys", keys), c.view("out", out), c.segments(segments), c.order(order));
}

GLU_C_API bool GLU_C_CALL glu_top_k_quantile(glu_functor* top_k, const glu_view* keys, double q,
                                             const glu_location* out)
{
    Entry c(__func__, top_k);
    return c.call<TopK>(&TopK::quantile, c.view("keys", keys), q, c.location("out", out));
}

GLU_C_API glu_functor* GLU_C_CALL glu_search_create(glu_type key, const glu_config* config)
{
    Entry c(__func__, config);
    return c.create_functor([&] { return Search(c.type(key), c.config(config)); });
}

GLU_C_API bool GLU_C_CALL glu_search_lower_bound(glu_functor* search, const glu_view* sorted, const glu_view* queries,
                                                 const glu_view* out)
{
    Entry c(__func__, search);
    return c.call<Search>(&Search::lower_bound, c.view("sorted", sorted), c.view("queries", queries),
                          c.view("out", out));
}

GLU_C_API bool GLU_C_CALL glu_search_upper_bound(glu_functor* search, const glu_view* sorted, const glu_view* queries,
                                                 const glu_view* out)
{
    Entry c(__func__, search);
    return c.call<Search>(&Search::upper_bound, c.view("sorted", sorted), c.view("queries", queries),
                          c.view("out", out));
}

GLU_C_API bool GLU_C_CALL glu_set_numbers(glu_functor* functor, const char* name, const double* values, size_t count)
{
    return Entry(__func__, functor)
        .visit([&](Functor& any) { return set_uniform(any, name, values, count * sizeof(double), Scalar::Number); });
}

} // extern "C"
} // namespace detail::c_layer
GLU_COMPUTE_END
// NOLINTEND(misc-definitions-in-headers)

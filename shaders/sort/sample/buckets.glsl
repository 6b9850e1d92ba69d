// What the two kernels of the bucket sort agree on.
//
// The first sorts the input tile by tile, and notes in `cuts` where each of the splitters falls in each tile. A bucket
// is then one piece of every tile, and the second kernel sorts each bucket into its place.

#pragma view cuts
#pragma argument u_bucket_size u_max_buckets u_tile

uint bucket_count()
{
    return min(divide_up(in_count, u_bucket_size), u_max_buckets);
}

uint tile_count()
{
    return divide_up(in_count, u_tile);
}

// Where `bucket` ends within `tile`.
uint cut_index(uint tile, uint bucket)
{
    return tile * u_max_buckets + bucket;
}

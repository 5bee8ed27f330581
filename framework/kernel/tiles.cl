// A range may be cut into several launches, which a kernel must not be able to tell.
size_t sluice_group_id(uint side) { return get_group_id(side) + get_global_offset(side) / get_local_size(side); }
#undef get_group_id
#undef get_global_offset
#define get_group_id sluice_group_id
#define get_global_offset(side) ((size_t)0)

// Enough of Linux's i915 driver for Mesa's iris to start and to compile. Debian ships such a stand-in only for AMD, so
// this one is preloaded in front of that, borrows its /dev/dri node, and passes it off as the chip that run.sh
// describes.
#include <dlfcn.h>
#include <i915_drm.h>
#include <sys/mman.h>
#include <xf86drm.h>

#include <atomic>
#include <cerrno>
#include <cstdarg>
#include <cstdlib>
#include <cstring>

namespace
{
constexpr uint16_t intel_vendor_id = 0x8086;

std::atomic<uint32_t> last_handle;

template <typename Function>
Function* real(void* library, const char* name)
{
    return reinterpret_cast<Function*>(dlsym(library, name));
}

// Mesa's own dependencies are loaded privately, where RTLD_NEXT does not look.
void* libdrm()
{
    return dlopen("libdrm.so.2", RTLD_LAZY);
}

uint16_t setting(const char* name)
{
    return static_cast<uint16_t>(std::strtoul(std::getenv(name), nullptr, 0));
}

void disguise(drmDevice& device)
{
    device.deviceinfo.pci->vendor_id = intel_vendor_id;
    device.deviceinfo.pci->device_id = setting("GLU_INTEL_PCI_ID");
}

void answer_text(char* text, __kernel_size_t& length, const char* answer)
{
    length = std::strlen(answer);
    if (text)
        std::memcpy(text, answer, length);
}

// The chip's size matters, since it caps a workgroup's threads and with that the narrowest SIMD width that may serve.
// The answer is a bit mask of slices, one of their subslices, and one of execution units for each of those.
void answer_query(drm_i915_query_item& item)
{
    if (item.query_id != DRM_I915_QUERY_TOPOLOGY_INFO)
    {
        item.length = -EINVAL;
        return;
    }
    drm_i915_query_topology_info shape{};
    shape.max_slices = 1;
    shape.max_subslices = setting("GLU_INTEL_SUBSLICES");
    shape.max_eus_per_subslice = setting("GLU_INTEL_UNITS");
    shape.subslice_offset = shape.subslice_stride = 1;
    shape.eu_offset = 2;
    shape.eu_stride = shape.max_eus_per_subslice / 8;
    const size_t mask_bytes = shape.eu_offset + shape.max_subslices * shape.eu_stride;

    const bool asks_for_length = item.length == 0;
    item.length = static_cast<int32_t>(sizeof shape + mask_bytes);
    if (asks_for_length)
        return;
    auto& topology = *reinterpret_cast<drm_i915_query_topology_info*>(item.data_ptr) = shape;
    std::memset(topology.data, 0xff, mask_bytes);
    topology.data[0] = 1;
    topology.data[shape.subslice_offset] = (1 << shape.max_subslices) - 1;
}

// A request that is not named here succeeds and does nothing.
int answer(unsigned long request, void* data)
{
    switch (_IOC_NR(request))
    {
    case _IOC_NR(DRM_IOCTL_VERSION):
    {
        auto& version = *static_cast<drm_version*>(data);
        answer_text(version.name, version.name_len, "i915");
        answer_text(version.date, version.date_len, "none");
        answer_text(version.desc, version.desc_len, "stub");
        break;
    }
    case _IOC_NR(DRM_IOCTL_GET_CAP):
        static_cast<drm_get_cap*>(data)->value = DRM_PRIME_CAP_IMPORT | DRM_PRIME_CAP_EXPORT;
        break;
    case _IOC_NR(DRM_IOCTL_I915_GETPARAM):
        *static_cast<drm_i915_getparam*>(data)->value = 1;
        break;
    case _IOC_NR(DRM_IOCTL_I915_QUERY):
        answer_query(*reinterpret_cast<drm_i915_query_item*>(static_cast<drm_i915_query*>(data)->items_ptr));
        break;
    case _IOC_NR(DRM_IOCTL_I915_GEM_CONTEXT_GETPARAM): // Only the size of the address space is looked at.
        static_cast<drm_i915_gem_context_param*>(data)->value = uint64_t{1} << 48;
        break;
    case _IOC_NR(DRM_IOCTL_I915_GEM_GET_APERTURE):
        static_cast<drm_i915_gem_get_aperture*>(data)->aper_size = uint64_t{1} << 32;
        break;
    case _IOC_NR(DRM_IOCTL_I915_GEM_CREATE):
        static_cast<drm_i915_gem_create*>(data)->handle = ++last_handle;
        break;
    case _IOC_NR(DRM_IOCTL_I915_GEM_CONTEXT_CREATE):
        static_cast<drm_i915_gem_context_create*>(data)->ctx_id = ++last_handle;
        break;
    case _IOC_NR(DRM_IOCTL_SYNCOBJ_CREATE):
        static_cast<drm_syncobj_create*>(data)->handle = ++last_handle;
        break;
    case _IOC_NR(DRM_IOCTL_I915_GEM_MMAP):
    {
        auto& map = *static_cast<drm_i915_gem_mmap*>(data);
        map.addr_ptr = reinterpret_cast<uintptr_t>(
            mmap(nullptr, map.size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
        break;
    }
    default:
        break;
    }
    return 0;
}
} // namespace

extern "C" int drmGetDevice2(int file, uint32_t flags, drmDevicePtr* device)
{
    const int status = real<decltype(drmGetDevice2)>(libdrm(), "drmGetDevice2")(file, flags, device);
    if (status == 0)
        disguise(**device);
    return status;
}

extern "C" int drmGetDevices2(uint32_t flags, drmDevicePtr devices[], int room)
{
    const int count = real<decltype(drmGetDevices2)>(libdrm(), "drmGetDevices2")(flags, devices, room);
    for (int i = 0; devices && i < count; ++i)
        disguise(*devices[i]);
    return count;
}

extern "C" int ioctl(int file, unsigned long request, ...)
{
    va_list arguments;
    va_start(arguments, request);
    void* data = va_arg(arguments, void*);
    va_end(arguments);
    return _IOC_TYPE(request) == DRM_IOCTL_BASE ? answer(request, data)
                                                : real<decltype(ioctl)>(RTLD_NEXT, "ioctl")(file, request, data);
}

// A sprite of an arclight atlas as a gauge of UI Images: whole, in parts or smooth.
// NOT RUN IN UNITY. The object's pivot is the scene's anchor.
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEngine;
using UnityEngine.UI;

[RequireComponent(typeof(RectTransform))]
public class ArclightGauge : MonoBehaviour
{
    [Tooltip("All sprites of one gauge, from all pages.")] public Sprite[] sprites;
    [Tooltip("ArclightWipe.shader, for an atlas with --smooth.")] public Shader wipe;
    [Range(0, 1)] public float value = 1;

    readonly List<(Image image, Sprite[] frames, Material mix)> parts = new List<(Image, Sprite[], Material)>();

    static int NumberAtEnd(string name) => int.TryParse(Regex.Match(name, @"\d+$").Value, out var n) ? n : 0;
    static Vector4 TopLeft(Sprite sprite) => new Vector4(sprite.rect.xMin, sprite.rect.yMax - 1);

    void Awake()
    {
        var clips = sprites.Where(s => !Regex.IsMatch(s.name, @"_part\d+_map$"))
            .GroupBy(s => Regex.Replace(s.name, @"_\d{4,}$", "")).OrderBy(clip => NumberAtEnd(clip.Key));
        foreach (var clip in clips)
        {
            var frames = clip.OrderBy(s => NumberAtEnd(s.name)).ToArray();
            var image = new GameObject(clip.Key).AddComponent<Image>();
            image.transform.SetParent(transform, false);
            image.raycastTarget = false;
            image.rectTransform.anchorMin = image.rectTransform.anchorMax = ((RectTransform)transform).pivot;
            var map = sprites.FirstOrDefault(s => s.name == clip.Key + "_map");
            var mix = map ? new Material(wipe) : null;
            if (mix)
            {
                mix.SetTexture("_Maps", map.texture);
                mix.SetVector("_Size", frames[0].rect.size);
                mix.SetVector("_EmptyAt", TopLeft(frames[0]));
                mix.SetVector("_FullAt", TopLeft(frames[1]));
                mix.SetVector("_MapAt", TopLeft(map));
                image.material = mix;
            }
            parts.Add((image, frames, mix));
        }
    }

    void LateUpdate()
    {
        var share = Mathf.Clamp01(value);
        foreach (var (image, frames, mix) in parts)
        {
            if (mix) mix.SetFloat("_Value", share);
            var sprite = frames[mix ? 0 : Mathf.FloorToInt(share * (frames.Length - 1) + 0.5f)];
            if (image.sprite == sprite) continue;
            image.sprite = sprite;
            image.rectTransform.pivot = sprite.pivot / sprite.rect.size; // an Image ignores its sprite's
            image.rectTransform.sizeDelta = sprite.rect.size / image.pixelsPerUnit;
            image.rectTransform.anchoredPosition = Vector2.zero;
        }
    }

    void OnDestroy() => parts.ForEach(part => Destroy(part.mix));
}
